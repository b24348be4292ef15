-- CreateTable
CREATE TABLE "LateCall" (
    "id" TEXT NOT NULL,
    "sandboxId" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "leasedUntil" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LateCall_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "LateCall_sandboxId_idx" ON "LateCall"("sandboxId");

-- AddForeignKey
ALTER TABLE "LateCall" ADD CONSTRAINT "LateCall_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;
