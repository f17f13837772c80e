// Uses each export through `import`, and prints what it gave.
import createContext, { WebGL2RenderingContext } from 'rastra';
import { createCanvas } from 'rastra/dom';
import { open } from 'rastra/page';

const gl = createContext(1, 1, { createWebGL2Context: true });
const page = await open('site/06-cube.html');
const width = await page.evaluate('document.querySelector("canvas").width');
await page.close();
console.log(gl instanceof WebGL2RenderingContext, createCanvas(3, 2).getContext('2d').canvas.height, width);
