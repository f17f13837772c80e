// three.js in a plain Node script, with no DOM: node examples/dom/three.mjs knot.png
import { writeFileSync } from 'node:fs';
import { createCanvas, loadImage } from 'rastra/dom';
import * as THREE from 'three';

const canvas = createCanvas(640, 480);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });

const map = new THREE.Texture(await loadImage(new URL('../tile.svg', import.meta.url)));
map.colorSpace = THREE.SRGBColorSpace;
map.wrapS = map.wrapT = THREE.RepeatWrapping;
map.repeat.set(16, 2);
map.needsUpdate = true;

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x203040);
const sun = new THREE.DirectionalLight(0xffffff, 2.5);
sun.position.set(2, 3, 4);
const geometry = new THREE.TorusKnotGeometry(1, 0.35, 160, 24);
const knot = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ map }));
scene.add(knot, sun, new THREE.AmbientLight(0xffffff, 0.4));

const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height);
camera.position.z = 5.5;
renderer.render(scene, camera);

writeFileSync(process.argv[2] ?? 'knot.png', canvas.toBuffer('image/png'));
