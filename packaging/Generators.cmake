# CPack reads this once for each generator. The .deb holds everything, and the archive the runtime alone.
if(CPACK_GENERATOR STREQUAL TGZ)
    list(TRANSFORM CPACK_INSTALL_CMAKE_PROJECTS REPLACE "^ALL$" runtime)
    cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
    set(CPACK_PACKAGE_FILE_NAME throng-runtime-${CPACK_PACKAGE_VERSION}-linux-${processor})
endif()
