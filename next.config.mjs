const isDevelopment = process.env.NODE_ENV === 'development';

const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  `script-src 'self' 'unsafe-inline'${isDevelopment ? " 'unsafe-eval'" : ''}`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  skipTrailingSlashRedirect: true,
  images: { unoptimized: true },
  // Types are checked on their own, so that starting doesn't wait for them.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },

  // The root is the default sandbox's base. Sign-in belongs to no sandbox.
  rewrites: async () => [
    { source: '/', destination: '/s/default' },
    { source: '/:path((?!s/|_next/|api/auth/).*)', destination: '/s/default/:path' },
  ],

  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'Content-Security-Policy', value: CONTENT_SECURITY_POLICY },
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
};

export default config;
