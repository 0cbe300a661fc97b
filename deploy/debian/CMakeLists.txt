# The .deb holds all that `cmake --install` installs, and the component `service`, which it does not.
set(service COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ../sandtable.service DESTINATION /lib/systemd/system ${service})
install(FILES default RENAME sandtable DESTINATION /etc/default ${service}
        PERMISSIONS OWNER_READ OWNER_WRITE) # It may come to hold the admin key.
install(FILES ../nginx.conf ../Caddyfile DESTINATION ${CMAKE_INSTALL_DATADIR}/sandtable ${service})

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS
    ${PROJECT_BINARY_DIR} sandtable ALL /
    ${PROJECT_BINARY_DIR} sandtable service /)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Sandtable maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Everyone who opens a room draws in the same world, from any browser.
This package has the server, its systemd unit, and libsandtable.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm triggers)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
include(CPack)
