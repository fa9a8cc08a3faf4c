# find_package(retroconv) gives the program as retroconv::retroconv, and retroconv_add_assets().
include(${CMAKE_CURRENT_LIST_DIR}/retroconvTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/retroconvAssets.cmake)
