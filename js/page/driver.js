// What a confined page needs besides to draw on a GPU: the device files through which its driver renders, the
// files that describe and configure that, and the few variables that choose it.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const CONFIGURATION = [
  '/etc/glvnd', '/usr/share/glvnd', '/etc/egl', '/usr/share/egl',
  '/etc/drirc', '/usr/share/drirc.d', '/usr/share/libdrm',
  '/etc/nvidia', '/usr/share/nvidia', '/proc/driver/nvidia', '/sys/module/nvidia/initstate',
  // Mesa sizes its pools of threads by these.
  '/sys/devices/system/cpu',
];

/** What libdrm reads of a card in /sys. The rest of that folder can map the card's memory. */
const DESCRIPTIONS = ['uevent', 'vendor', 'device', 'subsystem_vendor', 'subsystem_device', 'revision'];

/** Each lists files or folders, with colons between them. */
const PATH_VARIABLES = [
  '__EGL_VENDOR_LIBRARY_FILENAMES', '__EGL_VENDOR_LIBRARY_DIRS', 'LD_LIBRARY_PATH', 'LIBGL_DRIVERS_PATH',
];
const VARIABLES = [
  ...PATH_VARIABLES, 'LIBGL_ALWAYS_SOFTWARE', 'GALLIUM_DRIVER', 'MESA_LOADER_DRIVER_OVERRIDE',
  'LP_NUM_THREADS',
];
/** A page can write no file. */
const NO_CACHES = { MESA_SHADER_CACHE_DISABLE: 'true', __GL_SHADER_DISK_CACHE: '0' };

/**
 * @param {string} folder
 * @param {RegExp} pattern
 */
function filesIn(folder, pattern) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.filter((name) => pattern.test(name)).map((name) => path.join(folder, name));
}

/**
 * They are made absolute, since a page's process starts in another folder: there `.` is the whole disk.
 * @param {string} variable
 */
function pathsIn(variable) {
  return (process.env[variable] ?? '').split(':').filter(Boolean).map((name) => path.resolve(name));
}

/** @param {string} name */
const isFolder = (name) => fs.existsSync(name) && fs.statSync(name).isDirectory();

/**
 * The launcher's arguments. Render nodes cannot show or capture a screen, as /dev/dri/card0 could.
 * @param {string[]} libraries Those that this process has mapped.
 */
function driverGrants(libraries) {
  // NVIDIA loads some of its libraries late, and a container has them in a folder of their own.
  const late = libraries.filter((file) => path.basename(file).startsWith('libEGL_nvidia'))
    .flatMap((file) => filesIn(path.dirname(file), /^libnvidia-.*\.so/));
  const devices = [...filesIn('/dev/dri', /^renderD\d+$/), ...filesIn('/dev', /^nvidia(ctl|\d+)$/)];
  const descriptions = filesIn('/sys/class/drm', /^renderD\d+$/)
    .flatMap((node) => DESCRIPTIONS.map((name) => path.join(node, 'device', name)));
  const folders = pathsIn('__EGL_VENDOR_LIBRARY_DIRS').filter(isFolder);
  const vendors = [
    ...pathsIn('__EGL_VENDOR_LIBRARY_FILENAMES').filter((file) => !isFolder(file)),
    ...folders.flatMap((folder) => filesIn(folder, /\.json$/)),
  ];
  return [
    ...['/dev/dri', ...folders].flatMap((folder) => ['--list', folder]),
    ...devices.flatMap((file) => ['--gpu', file]),
    ...[...CONFIGURATION, ...descriptions, ...vendors, ...late].flatMap((file) => ['--read', file]),
  ];
}

/** @param {string} [device] 'gpu' or 'auto', which falls back on the CPU should the driver fail in there. */
function driverEnvironment(device = process.env.RASTRA_DEVICE || 'gpu') {
  const chosen = Object.entries(process.env).filter(([name]) => VARIABLES.includes(name))
    .map(([name, value]) => [name, PATH_VARIABLES.includes(name) ? pathsIn(name).join(':') : value]);
  return { ...Object.fromEntries(chosen), ...NO_CACHES, RASTRA_DEVICE: device };
}

module.exports = { driverEnvironment, driverGrants, filesIn };
