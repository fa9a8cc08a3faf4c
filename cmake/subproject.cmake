# What FetchContent and add_subdirectory get. The commands must run on this machine whatever the outer project
# compiles for, so they have a build of their own, which sees none of its toolchain or flags.
set(build ${CMAKE_CURRENT_BINARY_DIR}/host)
file(GLOB_RECURSE sources CMakeLists.txt cmake/* formats/* libconv/* samples/lib/* samples/starters/* tools/*)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(host_cmake ${CMAKE_COMMAND} -E env --unset=CC --unset=CFLAGS --unset=LDFLAGS --unset=CMAKE_TOOLCHAIN_FILE
               --unset=CMAKE_BUILD_TYPE --unset=MAKEFLAGS ${CMAKE_COMMAND})

add_custom_command(
  OUTPUT ${build}/bin/retroconv
  COMMAND ${host_cmake} -S ${CMAKE_CURRENT_SOURCE_DIR} -B ${build} -G ${CMAKE_GENERATOR}
          -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${build}/bin
  COMMAND ${host_cmake} --build ${build} --config Release --target retroconv --parallel ${cores}
  COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${build}/bin/retroconv
  DEPENDS ${sources}
  COMMENT "Building retroconv for this machine"
  VERBATIM)
add_custom_target(retroconv_host DEPENDS ${build}/bin/retroconv)

add_executable(retroconv::retroconv IMPORTED GLOBAL)
set_target_properties(retroconv::retroconv PROPERTIES IMPORTED_LOCATION ${build}/bin/retroconv)
add_dependencies(retroconv::retroconv retroconv_host)

include(${CMAKE_CURRENT_SOURCE_DIR}/tools/integration/retroconvAssets.cmake)
