-- AlterTable
ALTER TABLE "Sandbox" ADD COLUMN     "currentRunId" TEXT;

-- CreateTable
CREATE TABLE "EndedSession" (
    "id" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "EndedSession_pkey" PRIMARY KEY ("id")
);

UPDATE "Sandbox" SET "currentRunId" = (
    SELECT "child"."id" FROM "Sandbox" AS "child"
    WHERE "child"."parentId" = "Sandbox"."id" AND "child"."run" NOT LIKE '%"playedBy":"%'
    ORDER BY "child"."createdAt" DESC LIMIT 1
) WHERE "parentId" IS NULL;

-- The ledger has the whole id of these quotes, so anyone could buy one and read its address.
UPDATE "Quote" SET
    "actor" = (SELECT "actor" FROM "Checkout" WHERE "Checkout"."id" = "Quote"."heldBy"),
    "heldBy" = COALESCE("heldBy", 'withdrawn')
WHERE "merchantId" = 'shop' AND "actor" IS NULL;
