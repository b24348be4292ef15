-- CreateTable
CREATE TABLE "RunEvent" (
    "sandboxId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "json" TEXT NOT NULL,

    CONSTRAINT "RunEvent_pkey" PRIMARY KEY ("sandboxId","seq")
);

-- AddForeignKey
ALTER TABLE "RunEvent" ADD CONSTRAINT "RunEvent_sandboxId_fkey" FOREIGN KEY ("sandboxId") REFERENCES "Sandbox"("id") ON DELETE CASCADE ON UPDATE CASCADE;
