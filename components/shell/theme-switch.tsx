import { SunMoon } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';

export function ThemeSwitch(): ReactNode {
  const { resolvedTheme, systemTheme, setTheme } = useTheme();
  const other = resolvedTheme === 'dark' ? 'light' : 'dark';
  // Switching back to the system's theme goes back to following it.
  return (
    <Button small variant="quiet" icon={SunMoon} onClick={() => setTheme(other === systemTheme ? 'system' : other)}>
      Switch theme
    </Button>
  );
}
