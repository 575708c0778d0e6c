import { Component, type ReactNode } from 'react';
import { Problem } from '../parts/notice.tsx';

/** What cannot be drawn says so, and leaves the rest of the page standing. */
export class Boundary extends Component<{ children: ReactNode }, { fault?: Error }> {
  override state: { fault?: Error } = {};

  static getDerivedStateFromError(fault: Error) {
    return { fault };
  }

  override render() {
    const { fault } = this.state;
    if (!fault) return this.props.children;
    const hint = 'Audit tells whether the record is damaged.';
    return <Problem error={{ code: 'internal', message: `This cannot be shown: ${fault.message}`, hint }} />;
  }
}
