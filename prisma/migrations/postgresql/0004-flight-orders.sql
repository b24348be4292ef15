-- AlterTable
ALTER TABLE "CheckIn" ADD COLUMN     "departure" TEXT;

-- AlterTable
ALTER TABLE "Checkout" ADD COLUMN     "challengeId" TEXT,
ADD COLUMN     "dueAt" TIMESTAMP(3),
ADD COLUMN     "railNote" TEXT;

-- AlterTable
ALTER TABLE "Order" ADD COLUMN     "details" TEXT,
ADD COLUMN     "reference" TEXT;

-- CreateTable
CREATE TABLE "FlightCabin" (
    "sandboxId" TEXT NOT NULL,
    "flight" TEXT NOT NULL,
    "cabin" TEXT NOT NULL,
    "taken" INTEGER NOT NULL,

    CONSTRAINT "FlightCabin_pkey" PRIMARY KEY ("sandboxId","flight","cabin")
);

-- CreateIndex
CREATE INDEX "CheckIn_sandboxId_departure_idx" ON "CheckIn"("sandboxId", "departure");

-- CreateIndex
CREATE UNIQUE INDEX "Order_sandboxId_reference_key" ON "Order"("sandboxId", "reference");

-- AddForeignKey
ALTER TABLE "FlightCabin" ADD CONSTRAINT "FlightCabin_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;
