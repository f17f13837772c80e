// The component under test: a three.js view of a square, which follows the size of its container.
import * as THREE from 'three';

export function createViewer(container) {
  const renderer = new THREE.WebGLRenderer();
  container.append(renderer.domElement);
  const material = new THREE.MeshBasicMaterial({ color: 'red' });
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(), material));
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  const render = () => renderer.render(scene, camera);

  new ResizeObserver(([{ contentRect }]) => {
    renderer.setSize(contentRect.width, contentRect.height);
    render();
  }).observe(container);

  return {
    canvas: renderer.domElement,
    async setPicture(url) {
      material.setValues({ color: 'white', map: await new THREE.TextureLoader().loadAsync(url) });
      material.map.colorSpace = THREE.SRGBColorSpace;
      material.needsUpdate = true;
      render();
    },
  };
}
