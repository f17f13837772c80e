// What `rastra explain --json` prints, and `page.explain()` gives.

import type { Fragment, Real } from '../webgl/inspection';

export interface Location {
  /** An absolute path. What concerns the whole page is at its line 1, without a quote. */
  file: string;
  line: number;
  column?: number;
  /** That line, or of a long one the part around the column. */
  quote?: string;
  /** The index in `quote` that the column falls on. */
  mark?: number;
}

/** Another place that has a part in a finding. Without a file, it is in a shader's text as GL got it. */
export interface Note extends Partial<Location> {
  text: string;
}

export interface Finding extends Location {
  type: 'error' | 'warning';
  /** A stable name for what went wrong, such as `compile`, `culled` or `missing-file`. */
  kind: string;
  text: string;
  /** What to change. */
  fix?: string;
  /** How often it happened. */
  count: number;
  notes: Note[];
  /** What followed from it. These have no consequences of their own. */
  consequences: Finding[];
}

export interface CommandLocation extends Location {
  /** The author's next call outwards. */
  caller?: Location;
}

/** A clear or a draw that reached the pixel. */
export interface PixelStep extends CommandLocation {
  /** Its place among the frame's clears and draws, from 0. */
  index: number;
  call: string;
  mode?: string;
  fragments: Fragment[];
  /** The pixel afterwards, as the drawing buffer holds it, from 0 to 1. */
  after: Real[];
}

export interface PixelHistory {
  x: number;
  y: number;
  /** In the picture: RGBA with straight alpha, from 0 to 255. */
  color: number[];
  steps: PixelStep[];
}

export interface Explanation {
  /** The likeliest cause first. */
  findings: Finding[];
  /** If it was asked for, and there is a picture. */
  pixel?: PixelHistory;
  /** A page of HTML, if it was asked for. */
  report?: string;
}
