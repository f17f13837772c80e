// Checked by tsc, both as it is and as CommonJS. An expected error that does not come means a type is `any`.
import createContext from 'rastra';
import { createCanvas } from 'rastra/dom';
import { open } from 'rastra/page';

export async function use(): Promise<Buffer> {
  const gl = createContext(1, 1, { createWebGL2Context: true });
  gl?.bindVertexArray(null);
  // @ts-expect-error
  gl?.clear('all');
  // @ts-expect-error
  createCanvas('wide', 1);
  // @ts-expect-error
  await open(1);
  return (await open('index.html')).screenshot();
}
