# cmake --install: the program, its manual and completions, and the library for find_package.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(TARGET bitdoku)
  install(TARGETS bitdoku)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES NOTICES DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(TARGET bitdoku_manual)
  set(manual ${PROJECT_BINARY_DIR}/cli/manual)
  set(data ${CMAKE_INSTALL_DATADIR})
  install(FILES ${manual}/bitdoku.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}/bitdoku.bash DESTINATION ${data}/bash-completion/completions
          RENAME bitdoku)
  install(FILES ${manual}/bitdoku.fish DESTINATION ${data}/fish/vendor_completions.d)
  # Debian's zsh looks in one folder under /usr, and in another under /usr/local.
  foreach(folder site-functions vendor-completions)
    install(FILES ${manual}/bitdoku.zsh DESTINATION ${data}/zsh/${folder} RENAME _bitdoku)
  endforeach()
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/bitdoku)
install(TARGETS bitdoku_library EXPORT bitdoku INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY library/include/ TYPE INCLUDE)
install(EXPORT bitdoku NAMESPACE bitdoku:: FILE bitdoku-config.cmake DESTINATION ${package})
write_basic_package_version_file(bitdoku-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/bitdoku-config-version.cmake DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The bitdoku authors")
  set(CPACK_PACKAGE_DESCRIPTION
      "Solves, checks and measures Sudoku corpora of any length in bounded memory.
This package has the program, and the C++ library with its CMake package.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # with it comes the call of ldconfig
  include(CPack)
endif()
