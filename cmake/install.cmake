# What `cmake --install` puts where. Every file finds the others from its own place, so the tree may be moved.
#
# libEGL.so.1 and libGLESv2.so.2 go in a folder of their own, since in lib/ they would replace the system's for every
# program. Nor is the vendor's file put where libglvnd looks by itself.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(library_folder ${CMAKE_INSTALL_LIBDIR}/rastra)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Rastra)
set(vendor_folder ${CMAKE_INSTALL_DATADIR}/rastra/egl_vendor.d)
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)

set(vendor_library ../../../lib/libEGL_rastra.so.0)
configure_file(${templates}/vendor.json.in ${PROJECT_BINARY_DIR}/share/glvnd/egl_vendor.d/50_rastra.json @ONLY)
file(RELATIVE_PATH vendor_library ${CMAKE_INSTALL_FULL_DATADIR}/rastra/egl_vendor.d
     ${CMAKE_INSTALL_FULL_LIBDIR}/rastra/libEGL_rastra.so.0)
configure_file(${templates}/vendor.json.in 50_rastra.json @ONLY)
configure_file(${templates}/rastra.pc.in rastra.pc @ONLY)
configure_file(${templates}/rastra-static.pc.in rastra-static.pc @ONLY)
write_basic_package_version_file(RastraConfigVersion.cmake COMPATIBILITY SameMajorVersion)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(TARGETS EGL GLESv2 EGL_rastra LIBRARY DESTINATION ${library_folder})
install(FILES ${archive} DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES ${made}/50_rastra.json DESTINATION ${vendor_folder})
install(FILES ${made}/rastra.pc ${made}/rastra-static.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${templates}/RastraConfig.cmake ${made}/RastraConfigVersion.cmake DESTINATION ${package_folder})
