export { GET, POST } from '@/lib/runtime/next/auth-handler';
