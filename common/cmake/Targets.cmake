# Compiler settings, and the function that makes one target of each source folder.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# A project that builds us as a part of itself chooses these.
if(PROJECT_IS_TOP_LEVEL)
  # GCC 12 reports the last two falsely inside std::string and std::optional.
  add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                      $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  find_program(CCACHE ccache)
  if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  endif()
endif()

# bundlehost_library(NAME [USES folder...] [LINKS library...])
#
# Builds the current folder's sources as bundlehost_NAME. USES names the other folders whose headers it
# may include; the layering test holds the sources to that list.
function(bundlehost_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(bundlehost_${name} STATIC ${sources})
  target_include_directories(bundlehost_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  list(TRANSFORM arg_USES PREPEND bundlehost_ OUTPUT_VARIABLE used_targets)
  target_link_libraries(bundlehost_${name} PUBLIC ${used_targets} ${arg_LINKS})

  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  list(JOIN arg_USES " " uses)
  set_property(GLOBAL APPEND_STRING PROPERTY BUNDLEHOST_LAYERS "${folder} ${uses}\n")
endfunction()
