-- CreateTable
CREATE TABLE "StoreLock" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "lockedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Key" (
    "kid" TEXT NOT NULL PRIMARY KEY,
    "purpose" TEXT NOT NULL,
    "publicJwk" TEXT NOT NULL,
    "sealedPrivate" TEXT NOT NULL,
    "endorsement" TEXT,
    "succession" TEXT,
    "createdAt" DATETIME NOT NULL,
    "retiredAt" DATETIME
);

-- CreateTable
CREATE TABLE "Instance" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "publicJwk" TEXT NOT NULL,
    "svid" TEXT NOT NULL,
    "startedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "SignInLink" (
    "codeHash" TEXT NOT NULL PRIMARY KEY,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Sandbox" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "ownerId" TEXT NOT NULL,
    "ownerKeyHash" TEXT,
    "seed" TEXT NOT NULL,
    "clockAnchor" DATETIME NOT NULL,
    "clockSetAt" DATETIME NOT NULL,
    "frozen" BOOLEAN NOT NULL,
    "strict" BOOLEAN NOT NULL,
    "searchesPerDay" INTEGER NOT NULL,
    "searchesPerMonth" INTEGER NOT NULL,
    "faults" TEXT,
    "market" TEXT,
    "parentId" TEXT,
    "run" TEXT,
    "headSeq" INTEGER NOT NULL,
    "headHash" TEXT NOT NULL,
    "headInstanceId" TEXT,
    "createdAt" DATETIME NOT NULL,
    "activeAt" DATETIME NOT NULL,
    CONSTRAINT "Sandbox_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ChainWriter" (
    "sandboxId" TEXT NOT NULL,
    "instanceId" TEXT NOT NULL,

    PRIMARY KEY ("sandboxId", "instanceId"),
    CONSTRAINT "ChainWriter_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ChainWriter_instanceId_fkey" FOREIGN KEY ("instanceId") REFERENCES "Instance" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Entry" (
    "sandboxId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "correlationId" TEXT NOT NULL,
    "json" TEXT NOT NULL,

    PRIMARY KEY ("sandboxId", "seq"),
    CONSTRAINT "Entry_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Counter" (
    "sandboxId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "period" TEXT NOT NULL,
    "used" INTEGER NOT NULL,

    PRIMARY KEY ("sandboxId", "name", "holder", "period"),
    CONSTRAINT "Counter_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "issuedAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "revokedAt" DATETIME,
    "seq" INTEGER NOT NULL,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Token_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Mandate" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "capMinor" INTEGER NOT NULL,
    "maxUses" INTEGER NOT NULL,
    "merchants" TEXT,
    "issuer" TEXT,
    "quoteHash" TEXT,
    "keyThumbprint" TEXT,
    "maxEachMinor" INTEGER,
    "openPair" TEXT,
    "oauthClient" TEXT,
    "oauthExchanges" INTEGER NOT NULL DEFAULT 0,
    "oauthExchangedAt" DATETIME,
    "availableMinor" INTEGER NOT NULL,
    "availableUses" INTEGER NOT NULL,
    "spentMinor" INTEGER NOT NULL,
    "uses" INTEGER NOT NULL,
    "issuedAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "revokedAt" DATETIME,
    "seq" INTEGER NOT NULL,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Mandate_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Quote" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT,
    "item" TEXT NOT NULL,
    "totalMinor" INTEGER NOT NULL,
    "currency" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "correlationId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "terms" TEXT,
    "heldBy" TEXT,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "Quote_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Checkout" (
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
    "orderId" TEXT,
    "refundedMinor" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Checkout_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Checkout_quoteId_fkey" FOREIGN KEY ("quoteId") REFERENCES "Quote" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Checkout_mandateId_fkey" FOREIGN KEY ("mandateId") REFERENCES "Mandate" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CheckoutSession" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "ap2" TEXT NOT NULL,
    "quoteId" TEXT NOT NULL,
    "quoteHash" TEXT NOT NULL,
    "item" TEXT NOT NULL,
    "totalMinor" INTEGER NOT NULL,
    "currency" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "correlationId" TEXT NOT NULL,
    "buyer" TEXT,
    "version" INTEGER NOT NULL DEFAULT 0,
    "cancelled" BOOLEAN NOT NULL DEFAULT false,
    "consentId" TEXT,
    "checkoutId" TEXT,
    "references" TEXT,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "CheckoutSession_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CheckoutSession_consentId_fkey" FOREIGN KEY ("consentId") REFERENCES "Consent" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CheckoutSession_checkoutId_fkey" FOREIGN KEY ("checkoutId") REFERENCES "Checkout" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "IdempotencyKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "sealed" TEXT,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "IdempotencyKey_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "actor" TEXT,
    "contextId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "retryKey" TEXT,
    "sealed" BLOB NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "Task_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Consent" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "parameters" TEXT NOT NULL,
    "parametersHash" TEXT NOT NULL,
    "humanReadable" TEXT NOT NULL,
    "details" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "result" TEXT,
    "createdAt" DATETIME NOT NULL,
    "decidedAt" DATETIME,
    "decidedVia" TEXT,
    "seq" INTEGER NOT NULL,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Consent_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CheckIn" (
    "sandboxId" TEXT NOT NULL,
    "pnr" TEXT NOT NULL,
    "seat" TEXT NOT NULL,
    "checkedIn" BOOLEAN NOT NULL,

    PRIMARY KEY ("sandboxId", "pnr"),
    CONSTRAINT "CheckIn_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Deal" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "spec" TEXT NOT NULL,
    "ack" TEXT,
    "delivery" TEXT,
    "verification" TEXT,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Deal_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Refund" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "checkoutId" TEXT NOT NULL,
    "consentId" TEXT NOT NULL,
    "amountMinor" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Refund_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Refund_checkoutId_fkey" FOREIGN KEY ("checkoutId") REFERENCES "Checkout" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Stay" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "venueId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "guestName" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "terms" TEXT NOT NULL,
    "change" TEXT,
    "history" TEXT NOT NULL,
    CONSTRAINT "Stay_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RoomNight" (
    "sandboxId" TEXT NOT NULL,
    "venueId" TEXT NOT NULL,
    "unitId" TEXT NOT NULL,
    "night" TEXT NOT NULL,
    "taken" INTEGER NOT NULL,

    PRIMARY KEY ("sandboxId", "venueId", "unitId", "night"),
    CONSTRAINT "RoomNight_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Issuer" (
    "sandboxId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "keys" TEXT NOT NULL,
    "revoked" BOOLEAN NOT NULL,

    PRIMARY KEY ("sandboxId", "role", "issuer"),
    CONSTRAINT "Issuer_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "EnvelopeUse" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "EnvelopeUse_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Scorecard" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "json" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "Sandbox_ownerKeyHash_key" ON "Sandbox"("ownerKeyHash");

-- CreateIndex
CREATE INDEX "Sandbox_ownerId_idx" ON "Sandbox"("ownerId");

-- CreateIndex
CREATE INDEX "Sandbox_parentId_idx" ON "Sandbox"("parentId");

-- CreateIndex
CREATE INDEX "Entry_sandboxId_type_seq_idx" ON "Entry"("sandboxId", "type", "seq");

-- CreateIndex
CREATE INDEX "Entry_sandboxId_correlationId_seq_idx" ON "Entry"("sandboxId", "correlationId", "seq");

-- CreateIndex
CREATE INDEX "Token_sandboxId_seq_idx" ON "Token"("sandboxId", "seq");

-- CreateIndex
CREATE INDEX "Mandate_sandboxId_seq_idx" ON "Mandate"("sandboxId", "seq");

-- CreateIndex
CREATE INDEX "Quote_sandboxId_heldBy_storedAt_idx" ON "Quote"("sandboxId", "heldBy", "storedAt");

-- CreateIndex
CREATE INDEX "Checkout_mandateId_idx" ON "Checkout"("mandateId");

-- CreateIndex
CREATE INDEX "Checkout_orderId_idx" ON "Checkout"("orderId");

-- CreateIndex
CREATE INDEX "Checkout_status_idx" ON "Checkout"("status");

-- CreateIndex
CREATE INDEX "Checkout_sandboxId_createdAt_idx" ON "Checkout"("sandboxId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Checkout_quoteId_attempt_key" ON "Checkout"("quoteId", "attempt");

-- CreateIndex
CREATE INDEX "CheckoutSession_sandboxId_idx" ON "CheckoutSession"("sandboxId");

-- CreateIndex
CREATE INDEX "CheckoutSession_consentId_idx" ON "CheckoutSession"("consentId");

-- CreateIndex
CREATE INDEX "CheckoutSession_checkoutId_idx" ON "CheckoutSession"("checkoutId");

-- CreateIndex
CREATE INDEX "CheckoutSession_storedAt_idx" ON "CheckoutSession"("storedAt");

-- CreateIndex
CREATE INDEX "IdempotencyKey_sandboxId_idx" ON "IdempotencyKey"("sandboxId");

-- CreateIndex
CREATE INDEX "IdempotencyKey_storedAt_idx" ON "IdempotencyKey"("storedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Task_retryKey_key" ON "Task"("retryKey");

-- CreateIndex
CREATE INDEX "Task_sandboxId_actor_updatedAt_idx" ON "Task"("sandboxId", "actor", "updatedAt");

-- CreateIndex
CREATE INDEX "Task_storedAt_idx" ON "Task"("storedAt");

-- CreateIndex
CREATE INDEX "Consent_sandboxId_status_expiresAt_idx" ON "Consent"("sandboxId", "status", "expiresAt");

-- CreateIndex
CREATE INDEX "Consent_sandboxId_seq_idx" ON "Consent"("sandboxId", "seq");

-- CreateIndex
CREATE INDEX "Deal_sandboxId_idx" ON "Deal"("sandboxId");

-- CreateIndex
CREATE INDEX "Refund_consentId_idx" ON "Refund"("consentId");

-- CreateIndex
CREATE INDEX "Refund_checkoutId_idx" ON "Refund"("checkoutId");

-- CreateIndex
CREATE INDEX "Refund_sandboxId_status_idx" ON "Refund"("sandboxId", "status");

-- CreateIndex
CREATE INDEX "Stay_sandboxId_idx" ON "Stay"("sandboxId");

-- CreateIndex
CREATE INDEX "EnvelopeUse_expiresAt_idx" ON "EnvelopeUse"("expiresAt");

-- CreateIndex
CREATE INDEX "EnvelopeUse_sandboxId_idx" ON "EnvelopeUse"("sandboxId");
