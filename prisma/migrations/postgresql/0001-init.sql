-- CreateTable
CREATE TABLE "StoreLock" (
    "id" INTEGER NOT NULL,
    "lockedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "StoreLock_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Key" (
    "kid" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "publicJwk" TEXT NOT NULL,
    "sealedPrivate" TEXT NOT NULL,
    "endorsement" TEXT,
    "succession" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "retiredAt" TIMESTAMP(3),

    CONSTRAINT "Key_pkey" PRIMARY KEY ("kid")
);

-- CreateTable
CREATE TABLE "Instance" (
    "id" TEXT NOT NULL,
    "publicJwk" TEXT NOT NULL,
    "svid" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignInLink" (
    "codeHash" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SignInLink_pkey" PRIMARY KEY ("codeHash")
);

-- CreateTable
CREATE TABLE "Sandbox" (
    "id" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "ownerKeyHash" TEXT,
    "seed" TEXT NOT NULL,
    "clockAnchor" TIMESTAMP(3) NOT NULL,
    "clockSetAt" TIMESTAMP(3) NOT NULL,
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
    "createdAt" TIMESTAMP(3) NOT NULL,
    "activeAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Sandbox_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ChainWriter" (
    "sandboxId" TEXT NOT NULL,
    "instanceId" TEXT NOT NULL,

    CONSTRAINT "ChainWriter_pkey" PRIMARY KEY ("sandboxId","instanceId")
);

-- CreateTable
CREATE TABLE "Entry" (
    "sandboxId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "correlationId" TEXT NOT NULL,
    "json" TEXT NOT NULL,

    CONSTRAINT "Entry_pkey" PRIMARY KEY ("sandboxId","seq")
);

-- CreateTable
CREATE TABLE "Counter" (
    "sandboxId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "period" TEXT NOT NULL,
    "used" INTEGER NOT NULL,

    CONSTRAINT "Counter_pkey" PRIMARY KEY ("sandboxId","name","holder","period")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "issuedAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "revokedAt" TIMESTAMP(3),
    "seq" INTEGER NOT NULL,
    "correlationId" TEXT NOT NULL,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Mandate" (
    "id" TEXT NOT NULL,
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
    "oauthExchangedAt" TIMESTAMP(3),
    "availableMinor" INTEGER NOT NULL,
    "availableUses" INTEGER NOT NULL,
    "spentMinor" INTEGER NOT NULL,
    "uses" INTEGER NOT NULL,
    "issuedAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "revokedAt" TIMESTAMP(3),
    "seq" INTEGER NOT NULL,
    "correlationId" TEXT NOT NULL,

    CONSTRAINT "Mandate_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Quote" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT,
    "item" TEXT NOT NULL,
    "totalMinor" INTEGER NOT NULL,
    "currency" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "correlationId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "terms" TEXT,
    "heldBy" TEXT,
    "storedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Quote_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Checkout" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "quoteId" TEXT NOT NULL,
    "mandateId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "buyer" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "rail" TEXT NOT NULL,
    "intentId" TEXT,
    "confirming" BOOLEAN NOT NULL,
    "leasedUntil" TIMESTAMP(3) NOT NULL,
    "attempt" INTEGER NOT NULL,
    "use" INTEGER NOT NULL,
    "answer" TEXT,
    "orderId" TEXT,
    "refundedMinor" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Checkout_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CheckoutSession" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "ap2" TEXT NOT NULL,
    "quoteId" TEXT NOT NULL,
    "quoteHash" TEXT NOT NULL,
    "item" TEXT NOT NULL,
    "totalMinor" INTEGER NOT NULL,
    "currency" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "correlationId" TEXT NOT NULL,
    "buyer" TEXT,
    "version" INTEGER NOT NULL DEFAULT 0,
    "cancelled" BOOLEAN NOT NULL DEFAULT false,
    "consentId" TEXT,
    "checkoutId" TEXT,
    "references" TEXT,
    "storedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "CheckoutSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "IdempotencyKey" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "sealed" TEXT,
    "storedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "IdempotencyKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "actor" TEXT,
    "contextId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "retryKey" TEXT,
    "sealed" BYTEA NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "storedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Consent" (
    "id" TEXT NOT NULL,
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
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "result" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "decidedAt" TIMESTAMP(3),
    "decidedVia" TEXT,
    "seq" INTEGER NOT NULL,
    "correlationId" TEXT NOT NULL,

    CONSTRAINT "Consent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CheckIn" (
    "sandboxId" TEXT NOT NULL,
    "pnr" TEXT NOT NULL,
    "seat" TEXT NOT NULL,
    "checkedIn" BOOLEAN NOT NULL,

    CONSTRAINT "CheckIn_pkey" PRIMARY KEY ("sandboxId","pnr")
);

-- CreateTable
CREATE TABLE "Deal" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "spec" TEXT NOT NULL,
    "ack" TEXT,
    "delivery" TEXT,
    "verification" TEXT,
    "correlationId" TEXT NOT NULL,

    CONSTRAINT "Deal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Refund" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "checkoutId" TEXT NOT NULL,
    "consentId" TEXT NOT NULL,
    "amountMinor" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "correlationId" TEXT NOT NULL,

    CONSTRAINT "Refund_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Stay" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "venueId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "guestName" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "terms" TEXT NOT NULL,
    "change" TEXT,
    "history" TEXT NOT NULL,

    CONSTRAINT "Stay_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RoomNight" (
    "sandboxId" TEXT NOT NULL,
    "venueId" TEXT NOT NULL,
    "unitId" TEXT NOT NULL,
    "night" TEXT NOT NULL,
    "taken" INTEGER NOT NULL,

    CONSTRAINT "RoomNight_pkey" PRIMARY KEY ("sandboxId","venueId","unitId","night")
);

-- CreateTable
CREATE TABLE "Issuer" (
    "sandboxId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "keys" TEXT NOT NULL,
    "revoked" BOOLEAN NOT NULL,

    CONSTRAINT "Issuer_pkey" PRIMARY KEY ("sandboxId","role","issuer")
);

-- CreateTable
CREATE TABLE "EnvelopeUse" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "EnvelopeUse_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Scorecard" (
    "id" TEXT NOT NULL,
    "json" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Scorecard_pkey" PRIMARY KEY ("id")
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

-- AddForeignKey
ALTER TABLE "Sandbox" ADD CONSTRAINT "Sandbox_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChainWriter" ADD CONSTRAINT "ChainWriter_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChainWriter" ADD CONSTRAINT "ChainWriter_instanceId_fkey" FOREIGN KEY ("instanceId") REFERENCES "Instance"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Entry" ADD CONSTRAINT "Entry_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Counter" ADD CONSTRAINT "Counter_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mandate" ADD CONSTRAINT "Mandate_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Quote" ADD CONSTRAINT "Quote_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Checkout" ADD CONSTRAINT "Checkout_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Checkout" ADD CONSTRAINT "Checkout_quoteId_fkey" FOREIGN KEY ("quoteId") REFERENCES "Quote"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Checkout" ADD CONSTRAINT "Checkout_mandateId_fkey" FOREIGN KEY ("mandateId") REFERENCES "Mandate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckoutSession" ADD CONSTRAINT "CheckoutSession_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckoutSession" ADD CONSTRAINT "CheckoutSession_consentId_fkey" FOREIGN KEY ("consentId") REFERENCES "Consent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckoutSession" ADD CONSTRAINT "CheckoutSession_checkoutId_fkey" FOREIGN KEY ("checkoutId") REFERENCES "Checkout"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IdempotencyKey" ADD CONSTRAINT "IdempotencyKey_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Consent" ADD CONSTRAINT "Consent_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckIn" ADD CONSTRAINT "CheckIn_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Deal" ADD CONSTRAINT "Deal_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Refund" ADD CONSTRAINT "Refund_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Refund" ADD CONSTRAINT "Refund_checkoutId_fkey" FOREIGN KEY ("checkoutId") REFERENCES "Checkout"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Stay" ADD CONSTRAINT "Stay_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RoomNight" ADD CONSTRAINT "RoomNight_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Issuer" ADD CONSTRAINT "Issuer_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EnvelopeUse" ADD CONSTRAINT "EnvelopeUse_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;
