-- AlterTable
ALTER TABLE "Checkout" ALTER COLUMN "refundedMinor" SET DEFAULT 0,
ALTER COLUMN "refundedMinor" SET DATA TYPE DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "CheckoutSession" ALTER COLUMN "totalMinor" SET DATA TYPE DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Mandate" ALTER COLUMN "capMinor" SET DATA TYPE DOUBLE PRECISION,
ALTER COLUMN "maxEachMinor" SET DATA TYPE DOUBLE PRECISION,
ALTER COLUMN "availableMinor" SET DATA TYPE DOUBLE PRECISION,
ALTER COLUMN "spentMinor" SET DATA TYPE DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Quote" ALTER COLUMN "totalMinor" SET DATA TYPE DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Refund" ADD COLUMN     "processing" BOOLEAN NOT NULL DEFAULT false,
ALTER COLUMN "amountMinor" SET DATA TYPE DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Sandbox" ADD COLUMN     "rescaled" TEXT;

-- CreateIndex
CREATE INDEX "Refund_processing_status_idx" ON "Refund"("processing", "status");

-- The server converts the amounts of these as it starts.
UPDATE "Sandbox" SET "rescaled" = 'due' WHERE "ownerId" <> 'removed' AND "id" IN (
    SELECT "sandboxId" FROM "Mandate" WHERE "currency" NOT IN ('EUR', 'GBP')
    UNION SELECT "sandboxId" FROM "Quote" WHERE "currency" NOT IN ('EUR', 'GBP')
    UNION SELECT "sandboxId" FROM "CheckoutSession" WHERE "currency" NOT IN ('EUR', 'GBP')
    UNION SELECT "sandboxId" FROM "ShopCatalog"
);
