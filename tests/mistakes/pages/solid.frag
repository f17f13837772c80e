#version 300 es
precision highp float;
uniform vec3 light;
in vec3 normal;
out vec4 colour;

void main() {
  float lit = max(dot(normalize(normal), normalize(light)), 0.0);
  colour = vec4(vec3(1.0, 0.6, 0.2) * lit, 1.0);
}
