-- AlterTable
ALTER TABLE "CheckIn" ADD COLUMN "departure" TEXT;

-- AlterTable
ALTER TABLE "Checkout" ADD COLUMN "challengeId" TEXT;
ALTER TABLE "Checkout" ADD COLUMN "dueAt" DATETIME;
ALTER TABLE "Checkout" ADD COLUMN "railNote" TEXT;

-- AlterTable
ALTER TABLE "Order" ADD COLUMN "details" TEXT;
ALTER TABLE "Order" ADD COLUMN "reference" TEXT;

-- CreateTable
CREATE TABLE "FlightCabin" (
    "sandboxId" TEXT NOT NULL,
    "flight" TEXT NOT NULL,
    "cabin" TEXT NOT NULL,
    "taken" INTEGER NOT NULL,

    PRIMARY KEY ("sandboxId", "flight", "cabin"),
    CONSTRAINT "FlightCabin_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "CheckIn_sandboxId_departure_idx" ON "CheckIn"("sandboxId", "departure");

-- CreateIndex
CREATE UNIQUE INDEX "Order_sandboxId_reference_key" ON "Order"("sandboxId", "reference");
