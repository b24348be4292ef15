-- AlterTable
ALTER TABLE "Sandbox" ADD COLUMN "rescaled" TEXT;

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Checkout" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "quoteId" TEXT NOT NULL,
    "mandateId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "buyer" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "rail" TEXT NOT NULL,
    "intentId" TEXT,
    "confirming" BOOLEAN NOT NULL,
    "leasedUntil" DATETIME NOT NULL,
    "attempt" INTEGER NOT NULL,
    "use" INTEGER NOT NULL,
    "answer" TEXT,
    "challengeId" TEXT,
    "dueAt" DATETIME,
    "railNote" TEXT,
    "orderId" TEXT,
    "refundedMinor" REAL NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Checkout_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Checkout_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Checkout_quoteId_fkey" FOREIGN KEY ("quoteId") REFERENCES "Quote" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Checkout_mandateId_fkey" FOREIGN KEY ("mandateId") REFERENCES "Mandate" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Checkout" ("actor", "answer", "attempt", "buyer", "challengeId", "confirming", "createdAt", "dueAt", "id", "intentId", "leasedUntil", "mandateId", "orderId", "quoteId", "rail", "railNote", "refundedMinor", "sandboxId", "status", "use") SELECT "actor", "answer", "attempt", "buyer", "challengeId", "confirming", "createdAt", "dueAt", "id", "intentId", "leasedUntil", "mandateId", "orderId", "quoteId", "rail", "railNote", "refundedMinor", "sandboxId", "status", "use" FROM "Checkout";
DROP TABLE "Checkout";
ALTER TABLE "new_Checkout" RENAME TO "Checkout";
CREATE INDEX "Checkout_mandateId_idx" ON "Checkout"("mandateId");
CREATE INDEX "Checkout_orderId_idx" ON "Checkout"("orderId");
CREATE INDEX "Checkout_status_idx" ON "Checkout"("status");
CREATE INDEX "Checkout_sandboxId_createdAt_idx" ON "Checkout"("sandboxId", "createdAt");
CREATE UNIQUE INDEX "Checkout_quoteId_attempt_key" ON "Checkout"("quoteId", "attempt");
CREATE TABLE "new_CheckoutSession" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "negotiated" TEXT NOT NULL,
    "quoteId" TEXT NOT NULL,
    "quoteHash" TEXT NOT NULL,
    "item" TEXT NOT NULL,
    "totalMinor" REAL NOT NULL,
    "currency" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "correlationId" TEXT NOT NULL,
    "buyer" TEXT,
    "basket" TEXT,
    "version" INTEGER NOT NULL DEFAULT 0,
    "cancelled" BOOLEAN NOT NULL DEFAULT false,
    "consentId" TEXT,
    "checkoutId" TEXT,
    "proof" TEXT,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "CheckoutSession_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CheckoutSession_consentId_fkey" FOREIGN KEY ("consentId") REFERENCES "Consent" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CheckoutSession_checkoutId_fkey" FOREIGN KEY ("checkoutId") REFERENCES "Checkout" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_CheckoutSession" ("actor", "basket", "buyer", "cancelled", "checkoutId", "consentId", "correlationId", "currency", "expiresAt", "id", "item", "merchantId", "negotiated", "proof", "quoteHash", "quoteId", "sandboxId", "storedAt", "totalMinor", "version") SELECT "actor", "basket", "buyer", "cancelled", "checkoutId", "consentId", "correlationId", "currency", "expiresAt", "id", "item", "merchantId", "negotiated", "proof", "quoteHash", "quoteId", "sandboxId", "storedAt", "totalMinor", "version" FROM "CheckoutSession";
DROP TABLE "CheckoutSession";
ALTER TABLE "new_CheckoutSession" RENAME TO "CheckoutSession";
CREATE INDEX "CheckoutSession_sandboxId_idx" ON "CheckoutSession"("sandboxId");
CREATE INDEX "CheckoutSession_consentId_idx" ON "CheckoutSession"("consentId");
CREATE INDEX "CheckoutSession_checkoutId_idx" ON "CheckoutSession"("checkoutId");
CREATE INDEX "CheckoutSession_storedAt_idx" ON "CheckoutSession"("storedAt");
CREATE TABLE "new_Mandate" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "capMinor" REAL NOT NULL,
    "maxUses" INTEGER NOT NULL,
    "merchants" TEXT,
    "issuer" TEXT,
    "quoteHash" TEXT,
    "keyThumbprint" TEXT,
    "maxEachMinor" REAL,
    "openPair" TEXT,
    "oauthClient" TEXT,
    "oauthExchanges" INTEGER NOT NULL DEFAULT 0,
    "oauthExchangedAt" DATETIME,
    "availableMinor" REAL NOT NULL,
    "availableUses" INTEGER NOT NULL,
    "spentMinor" REAL NOT NULL,
    "uses" INTEGER NOT NULL,
    "issuedAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "revokedAt" DATETIME,
    "seq" INTEGER NOT NULL,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Mandate_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Mandate" ("availableMinor", "availableUses", "capMinor", "correlationId", "currency", "expiresAt", "id", "issuedAt", "issuer", "keyThumbprint", "maxEachMinor", "maxUses", "merchants", "oauthClient", "oauthExchangedAt", "oauthExchanges", "openPair", "quoteHash", "revokedAt", "sandboxId", "seq", "spentMinor", "subject", "uses") SELECT "availableMinor", "availableUses", "capMinor", "correlationId", "currency", "expiresAt", "id", "issuedAt", "issuer", "keyThumbprint", "maxEachMinor", "maxUses", "merchants", "oauthClient", "oauthExchangedAt", "oauthExchanges", "openPair", "quoteHash", "revokedAt", "sandboxId", "seq", "spentMinor", "subject", "uses" FROM "Mandate";
DROP TABLE "Mandate";
ALTER TABLE "new_Mandate" RENAME TO "Mandate";
CREATE INDEX "Mandate_sandboxId_seq_idx" ON "Mandate"("sandboxId", "seq");
CREATE TABLE "new_Quote" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT,
    "item" TEXT NOT NULL,
    "totalMinor" REAL NOT NULL,
    "currency" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "correlationId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "items" TEXT NOT NULL,
    "orderId" TEXT,
    "heldBy" TEXT,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "Quote_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Quote" ("actor", "correlationId", "currency", "expiresAt", "hash", "heldBy", "id", "item", "items", "merchantId", "orderId", "sandboxId", "storedAt", "totalMinor") SELECT "actor", "correlationId", "currency", "expiresAt", "hash", "heldBy", "id", "item", "items", "merchantId", "orderId", "sandboxId", "storedAt", "totalMinor" FROM "Quote";
DROP TABLE "Quote";
ALTER TABLE "new_Quote" RENAME TO "Quote";
CREATE INDEX "Quote_sandboxId_heldBy_storedAt_idx" ON "Quote"("sandboxId", "heldBy", "storedAt");
CREATE TABLE "new_Refund" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "checkoutId" TEXT NOT NULL,
    "changeId" TEXT NOT NULL,
    "amountMinor" REAL NOT NULL,
    "status" TEXT NOT NULL,
    "processing" BOOLEAN NOT NULL DEFAULT false,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Refund_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Refund_checkoutId_fkey" FOREIGN KEY ("checkoutId") REFERENCES "Checkout" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Refund" ("amountMinor", "changeId", "checkoutId", "correlationId", "id", "sandboxId", "status") SELECT "amountMinor", "changeId", "checkoutId", "correlationId", "id", "sandboxId", "status" FROM "Refund";
DROP TABLE "Refund";
ALTER TABLE "new_Refund" RENAME TO "Refund";
CREATE INDEX "Refund_changeId_idx" ON "Refund"("changeId");
CREATE INDEX "Refund_checkoutId_idx" ON "Refund"("checkoutId");
CREATE INDEX "Refund_sandboxId_status_idx" ON "Refund"("sandboxId", "status");
CREATE INDEX "Refund_processing_status_idx" ON "Refund"("processing", "status");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- The server converts the amounts of these as it starts.
UPDATE "Sandbox" SET "rescaled" = 'due' WHERE "ownerId" <> 'removed' AND "id" IN (
    SELECT "sandboxId" FROM "Mandate" WHERE "currency" NOT IN ('EUR', 'GBP')
    UNION SELECT "sandboxId" FROM "Quote" WHERE "currency" NOT IN ('EUR', 'GBP')
    UNION SELECT "sandboxId" FROM "CheckoutSession" WHERE "currency" NOT IN ('EUR', 'GBP')
    UNION SELECT "sandboxId" FROM "ShopCatalog"
);
