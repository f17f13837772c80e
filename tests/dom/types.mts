import { FontFace, createCanvas, fonts, install, loadImage } from 'rastra/dom';

install(window, { root: 'public', onFinding: ({ message }) => message.length });
fonts.add(new FontFace('Mine', new ArrayBuffer(9)));

const canvas = createCanvas(4, 4);
const gl: WebGL2RenderingContext | null = canvas.getContext('webgl2');
gl?.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, await loadImage('tile.png'));
canvas.toBuffer('image/jpeg', 0.8).toString('base64');
// @ts-expect-error There is no such encoding.
canvas.toBuffer('image/tiff');
