-- AlterTable
ALTER TABLE "Order" ADD COLUMN "payBy" DATETIME;

-- AlterTable
ALTER TABLE "Token" ADD COLUMN "runId" TEXT;

-- CreateTable
CREATE TABLE "DuffelRecord" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "orderId" TEXT,
    "contents" TEXT NOT NULL,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "DuffelRecord_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "DuffelRecord_sandboxId_orderId_idx" ON "DuffelRecord"("sandboxId", "orderId");

-- CreateIndex
CREATE INDEX "DuffelRecord_orderId_storedAt_idx" ON "DuffelRecord"("orderId", "storedAt");

-- CreateIndex
CREATE INDEX "Order_payBy_idx" ON "Order"("payBy");
