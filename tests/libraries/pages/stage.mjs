// What the three.js pages share: a renderer, a camera and a lit scene.
/* global document */
import * as THREE from 'three';

export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(256, 192);
document.body.append(renderer.domElement);

export const camera = new THREE.PerspectiveCamera(45, 4 / 3, 0.5, 50);
camera.position.set(0, 3, 7);
camera.lookAt(0, 0.5, 0);

export const sun = new THREE.DirectionalLight(0xffffff, 2.5);
sun.position.set(3, 6, 4);
export const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xaaccff, 0x554433, 1));

export function add(geometry, material, ...position) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(...position);
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
}
