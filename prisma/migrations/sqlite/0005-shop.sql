-- AlterTable
ALTER TABLE "CheckoutSession" ADD COLUMN "basket" TEXT;

-- CreateTable
CREATE TABLE "ShopCatalog" (
    "sandboxId" TEXT NOT NULL PRIMARY KEY,
    "edition" TEXT NOT NULL,
    "json" TEXT NOT NULL,
    CONSTRAINT "ShopCatalog_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ShopStock" (
    "sandboxId" TEXT NOT NULL,
    "edition" TEXT NOT NULL,
    "variantId" TEXT NOT NULL,
    "taken" INTEGER NOT NULL,

    PRIMARY KEY ("sandboxId", "edition", "variantId"),
    CONSTRAINT "ShopStock_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Cart" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "contents" TEXT NOT NULL,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "Cart_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Cart_sandboxId_idx" ON "Cart"("sandboxId");

-- CreateIndex
CREATE INDEX "Cart_storedAt_idx" ON "Cart"("storedAt");
