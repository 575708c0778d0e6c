import { useLayoutEffect, useState } from 'react';

const KEY = 'writ.theme';

/** The page follows the system until somebody chooses. */
export function ThemeSwitch() {
  const [chosen, setChosen] = useState(localStorage.getItem(KEY));
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);
  const isDark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const other = isDark ? 'light' : 'dark';
  const choose = () => {
    localStorage.setItem(KEY, other);
    setChosen(other);
  };
  return (
    <button type="button" className="plain" onClick={choose} aria-label={`Use the ${other} theme`}>
      ◐
    </button>
  );
}
