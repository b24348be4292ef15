ALTER TABLE "CheckoutSession" RENAME COLUMN "ap2" TO "negotiated";
ALTER TABLE "CheckoutSession" RENAME COLUMN "references" TO "proof";

DROP INDEX "Refund_consentId_idx";
ALTER TABLE "Refund" RENAME COLUMN "consentId" TO "changeId";
CREATE INDEX "Refund_changeId_idx" ON "Refund"("changeId");

ALTER TABLE "Quote" ADD COLUMN "items" TEXT, ADD COLUMN "orderId" TEXT;
-- A flight's quote kept only its description, and the price of a change only its consent's id.
UPDATE "Quote" SET
  "items" = CASE
    WHEN "terms" IS NOT NULL THEN json_build_array(json_build_object('goods', "terms"::json, 'quantity', 1, 'totalMinor', "totalMinor"))::text
    WHEN "merchantId" = 'agentplayground-travel-seller' THEN json_build_array(json_build_object('goods', json_build_object(
      'route', substr("item", 8, strpos("item", ' on ') - 8),
      'departure_date', substr("item", strpos("item", ' on ') + 4, 10),
      'adults', CAST(substr("item", strpos("item", ' on ') + 19, 1) AS INTEGER)), 'quantity', 1, 'totalMinor', "totalMinor"))::text
    ELSE '[]' END,
  "orderId" = CASE WHEN "terms" IS NULL AND "merchantId" <> 'agentplayground-travel-seller' THEN
    (SELECT (c."parameters"::json ->> 'bookingId') FROM "Consent" c WHERE c."id" = 'cns_' || substr("Quote"."id", 5)) END;
ALTER TABLE "Quote" DROP COLUMN "terms", ALTER COLUMN "items" SET NOT NULL;

CREATE TABLE "Order" (
    "id" TEXT NOT NULL,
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
    "createdAt" TIMESTAMP(3) NOT NULL,
    "correlationId" TEXT NOT NULL,

    CONSTRAINT "Order_pkey" PRIMARY KEY ("id")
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
  CASE WHEN c."status" <> 'completed' THEN json_build_object(
    'id', c."id", 'kind', 'book', 'items', q."items"::json, 'differenceMinor', q."totalMinor", 'refundMinor', 0,
    'by', (c."buyer"::json -> 'facts'))::text END,
  CASE WHEN c."status" = 'completed' THEN json_build_array(json_build_object(
    'at', to_char(c."createdAt", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), 'event', 'booked', 'description', q."item",
    'paidMinor', q."totalMinor", 'refundedMinor', 0))::text ELSE '[]' END,
  c."orderId" <> c."id" AND c."orderId" NOT IN (SELECT "id" FROM "Stay"),
  COALESCE((c."answer"::json -> 'evidence' ->> 'seq')::int, (SELECT "headSeq" FROM "Sandbox" b WHERE b."id" = c."sandboxId")),
  c."createdAt", q."correlationId"
FROM "Checkout" c JOIN "Quote" q ON q."id" = c."quoteId"
WHERE q."orderId" IS NULL AND c."status" NOT IN ('declined', 'cancelled');

-- A stay knows what has happened to it since.
UPDATE "Order" SET
  "buyerName" = s."guestName", "state" = s."status", "version" = s."version", "history" = s."history",
  "items" = json_build_array(json_build_object('goods', s."terms"::json, 'quantity', 1, 'totalMinor', (s."terms"::json ->> 'totalMinor')::int))::text,
  "change" = CASE WHEN (s."change"::json ->> 'kind') IN ('modify', 'cancel') THEN json_build_object(
    'id', (s."change"::json ->> 'consentId'), 'consentId', (s."change"::json ->> 'consentId'), 'kind', (s."change"::json ->> 'kind'),
    'items', json_build_array(json_build_object('goods', (s."change"::json -> 'terms'), 'quantity', 1, 'totalMinor', ((s."change"::json -> 'terms')::json ->> 'totalMinor')::int)),
    'differenceMinor', (s."change"::json ->> 'differenceMinor')::int, 'refundMinor', (s."change"::json ->> 'refundMinor')::int,
    'by', (s."change"::json -> 'by'))::text ELSE "Order"."change" END
FROM "Stay" s WHERE s."id" = "Order"."id";

DROP TABLE "Stay";

ALTER TABLE "Checkout" ADD CONSTRAINT "Checkout_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "Order" ADD CONSTRAINT "Order_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;
