-- AlterTable
ALTER TABLE "Mandate" ADD COLUMN     "cardHash" TEXT;

-- AlterTable
ALTER TABLE "Sandbox" ADD COLUMN     "storePatterns" TEXT;

-- CreateTable
CREATE TABLE "StoreRecord" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "contents" TEXT NOT NULL,
    "storedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "StoreRecord_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "StoreRecord_sandboxId_idx" ON "StoreRecord"("sandboxId");

-- CreateIndex
CREATE INDEX "StoreRecord_storedAt_idx" ON "StoreRecord"("storedAt");

-- CreateIndex
CREATE INDEX "Mandate_cardHash_idx" ON "Mandate"("cardHash");

-- AddForeignKey
ALTER TABLE "StoreRecord" ADD CONSTRAINT "StoreRecord_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;
