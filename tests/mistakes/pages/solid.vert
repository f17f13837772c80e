#version 300 es
layout(location = 0) in vec3 position;
uniform mat4 projection;
uniform vec3 offset;
uniform float angle;
out vec3 normal;

void main() {
  vec3 turned = position;
  turned.xz *= mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  normal = turned;
  gl_Position = projection * vec4(turned + offset, 1.0);
}
