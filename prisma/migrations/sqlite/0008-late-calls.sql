-- CreateTable
CREATE TABLE "LateCall" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sandboxId" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "dueAt" DATETIME NOT NULL,
    "leasedUntil" DATETIME NOT NULL,
    CONSTRAINT "LateCall_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "LateCall_sandboxId_idx" ON "LateCall"("sandboxId");
