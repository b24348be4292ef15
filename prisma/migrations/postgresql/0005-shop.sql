-- AlterTable
ALTER TABLE "CheckoutSession" ADD COLUMN     "basket" TEXT;

-- CreateTable
CREATE TABLE "ShopCatalog" (
    "sandboxId" TEXT NOT NULL,
    "edition" TEXT NOT NULL,
    "json" TEXT NOT NULL,

    CONSTRAINT "ShopCatalog_pkey" PRIMARY KEY ("sandboxId")
);

-- CreateTable
CREATE TABLE "ShopStock" (
    "sandboxId" TEXT NOT NULL,
    "edition" TEXT NOT NULL,
    "variantId" TEXT NOT NULL,
    "taken" INTEGER NOT NULL,

    CONSTRAINT "ShopStock_pkey" PRIMARY KEY ("sandboxId","edition","variantId")
);

-- CreateTable
CREATE TABLE "Cart" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "contents" TEXT NOT NULL,
    "storedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Cart_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Cart_sandboxId_idx" ON "Cart"("sandboxId");

-- CreateIndex
CREATE INDEX "Cart_storedAt_idx" ON "Cart"("storedAt");

-- AddForeignKey
ALTER TABLE "ShopCatalog" ADD CONSTRAINT "ShopCatalog_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ShopStock" ADD CONSTRAINT "ShopStock_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Cart" ADD CONSTRAINT "Cart_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;
