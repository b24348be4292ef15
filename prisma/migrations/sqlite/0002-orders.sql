ALTER TABLE "CheckoutSession" RENAME COLUMN "ap2" TO "negotiated";
ALTER TABLE "CheckoutSession" RENAME COLUMN "references" TO "proof";

DROP INDEX "Refund_consentId_idx";
ALTER TABLE "Refund" RENAME COLUMN "consentId" TO "changeId";
CREATE INDEX "Refund_changeId_idx" ON "Refund"("changeId");

CREATE TABLE "new_Quote" (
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
    "items" TEXT NOT NULL,
    "orderId" TEXT,
    "heldBy" TEXT,
    "storedAt" DATETIME NOT NULL,
    CONSTRAINT "Quote_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
-- A flight's quote kept only its description, and the price of a change only its consent's id.
INSERT INTO "new_Quote" ("items", "orderId", "actor", "correlationId", "currency", "expiresAt", "hash", "heldBy", "id", "item", "merchantId", "sandboxId", "storedAt", "totalMinor")
SELECT
  CASE
    WHEN "terms" IS NOT NULL THEN json_array(json_object('goods', json("terms"), 'quantity', 1, 'totalMinor', "totalMinor"))
    WHEN "merchantId" = 'agentplayground-travel-seller' THEN json_array(json_object('goods', json_object(
      'route', substr("item", 8, instr("item", ' on ') - 8),
      'departure_date', substr("item", instr("item", ' on ') + 4, 10),
      'adults', CAST(substr("item", instr("item", ' on ') + 19, 1) AS INTEGER)), 'quantity', 1, 'totalMinor', "totalMinor"))
    ELSE '[]' END,
  CASE WHEN "terms" IS NULL AND "merchantId" <> 'agentplayground-travel-seller' THEN
    (SELECT (c."parameters" ->> 'bookingId') FROM "Consent" c WHERE c."id" = 'cns_' || substr("Quote"."id", 5)) END,
  "actor", "correlationId", "currency", "expiresAt", "hash", "heldBy", "id", "item", "merchantId", "sandboxId", "storedAt", "totalMinor" FROM "Quote";
DROP TABLE "Quote";
ALTER TABLE "new_Quote" RENAME TO "Quote";
CREATE INDEX "Quote_sandboxId_heldBy_storedAt_idx" ON "Quote"("sandboxId", "heldBy", "storedAt");

CREATE TABLE "Order" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "merchantId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "buyerName" TEXT,
    "state" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "items" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "change" TEXT,
    "history" TEXT NOT NULL,
    "cleared" BOOLEAN NOT NULL,
    "seq" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "correlationId" TEXT NOT NULL,
    CONSTRAINT "Order_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX "Order_sandboxId_seq_idx" ON "Order"("sandboxId", "seq");

-- Every payment that placed an order becomes one. A flight's order takes the payment's id.
UPDATE "Checkout" SET "orderId" = NULL WHERE "status" IN ('declined', 'cancelled') AND "orderId" NOT IN (SELECT "id" FROM "Stay");
UPDATE "Checkout" SET "orderId" = "id" WHERE "orderId" IS NULL AND "status" NOT IN ('declined', 'cancelled');

-- One whose stay is gone was removed by a reset.
INSERT INTO "Order" ("id", "sandboxId", "merchantId", "actor", "state", "version", "items", "currency", "change", "history", "cleared", "seq", "createdAt", "correlationId")
SELECT c."orderId", c."sandboxId", q."merchantId", c."actor",
  CASE WHEN c."status" = 'completed' THEN 'confirmed' ELSE 'held' END,
  CASE WHEN c."status" = 'completed' THEN 1 ELSE 0 END,
  q."items", q."currency",
  CASE WHEN c."status" <> 'completed' THEN json_object(
    'id', c."id", 'kind', 'book', 'items', json(q."items"), 'differenceMinor', q."totalMinor", 'refundMinor', 0,
    'by', json(c."buyer" -> 'facts')) END,
  CASE WHEN c."status" = 'completed' THEN json_array(json_object(
    'at', strftime('%Y-%m-%dT%H:%M:%fZ', c."createdAt"), 'event', 'booked', 'description', q."item",
    'paidMinor', q."totalMinor", 'refundedMinor', 0)) ELSE '[]' END,
  c."orderId" <> c."id" AND c."orderId" NOT IN (SELECT "id" FROM "Stay"),
  COALESCE(c."answer" ->> '$.evidence.seq', (SELECT "headSeq" FROM "Sandbox" b WHERE b."id" = c."sandboxId")),
  c."createdAt", q."correlationId"
FROM "Checkout" c JOIN "Quote" q ON q."id" = c."quoteId"
WHERE q."orderId" IS NULL AND c."status" NOT IN ('declined', 'cancelled');

-- A stay knows what has happened to it since.
UPDATE "Order" SET
  "buyerName" = s."guestName", "state" = s."status", "version" = s."version", "history" = s."history",
  "items" = json_array(json_object('goods', json(s."terms"), 'quantity', 1, 'totalMinor', (s."terms" ->> 'totalMinor'))),
  "change" = CASE WHEN (s."change" ->> 'kind') IN ('modify', 'cancel') THEN json_object(
    'id', (s."change" ->> 'consentId'), 'consentId', (s."change" ->> 'consentId'), 'kind', (s."change" ->> 'kind'),
    'items', json_array(json_object('goods', json(s."change" -> 'terms'), 'quantity', 1, 'totalMinor', (json(s."change" -> 'terms') ->> 'totalMinor'))),
    'differenceMinor', (s."change" ->> 'differenceMinor'), 'refundMinor', (s."change" ->> 'refundMinor'),
    'by', json(s."change" -> 'by')) ELSE "Order"."change" END
FROM "Stay" s WHERE s."id" = "Order"."id";

DROP TABLE "Stay";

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
    "orderId" TEXT,
    "refundedMinor" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Checkout_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Checkout_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Checkout_quoteId_fkey" FOREIGN KEY ("quoteId") REFERENCES "Quote" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Checkout_mandateId_fkey" FOREIGN KEY ("mandateId") REFERENCES "Mandate" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Checkout" ("actor", "answer", "attempt", "buyer", "confirming", "createdAt", "id", "intentId", "leasedUntil", "mandateId", "orderId", "quoteId", "rail", "refundedMinor", "sandboxId", "status", "use") SELECT "actor", "answer", "attempt", "buyer", "confirming", "createdAt", "id", "intentId", "leasedUntil", "mandateId", "orderId", "quoteId", "rail", "refundedMinor", "sandboxId", "status", "use" FROM "Checkout";
DROP TABLE "Checkout";
ALTER TABLE "new_Checkout" RENAME TO "Checkout";
CREATE INDEX "Checkout_mandateId_idx" ON "Checkout"("mandateId");
CREATE INDEX "Checkout_orderId_idx" ON "Checkout"("orderId");
CREATE INDEX "Checkout_status_idx" ON "Checkout"("status");
CREATE INDEX "Checkout_sandboxId_createdAt_idx" ON "Checkout"("sandboxId", "createdAt");
CREATE UNIQUE INDEX "Checkout_quoteId_attempt_key" ON "Checkout"("quoteId", "attempt");
