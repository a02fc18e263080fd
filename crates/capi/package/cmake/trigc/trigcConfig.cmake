# Defines trigc::runtime and trigc::compiler, which are static, and trigc::runtime_shared and
# trigc::compiler_shared. The folder that holds this file may be moved.
get_filename_component(_trigc_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(_trigc_import target linkage name)
  set(file "${CMAKE_${linkage}_LIBRARY_PREFIX}${name}${CMAKE_${linkage}_LIBRARY_SUFFIX}")
  if(WIN32 AND linkage STREQUAL "SHARED")
    set(file "${name}.dll")
  endif()
  if(TARGET ${target} OR NOT EXISTS "${_trigc_prefix}/lib/${file}")
    return()
  endif()
  add_library(${target} ${linkage} IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${_trigc_prefix}/lib/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${_trigc_prefix}/include")
  if(linkage STREQUAL "STATIC" AND WIN32)
    target_link_libraries(${target} INTERFACE bcrypt dbghelp ntdll userenv ws2_32)
  elseif(linkage STREQUAL "STATIC")
    target_link_libraries(${target} INTERFACE m pthread ${CMAKE_DL_LIBS})
  elseif(MSVC)
    set_target_properties(${target} PROPERTIES IMPORTED_IMPLIB "${_trigc_prefix}/lib/${name}.dll.lib")
  elseif(WIN32)
    set_target_properties(${target} PROPERTIES IMPORTED_IMPLIB "${_trigc_prefix}/lib/lib${name}.dll.a")
  else()
    set_target_properties(${target} PROPERTIES IMPORTED_NO_SONAME TRUE)
  endif()
endfunction()

_trigc_import(trigc::runtime STATIC trigc_c)
_trigc_import(trigc::runtime_shared SHARED trigc_c)
_trigc_import(trigc::compiler STATIC trigc_compiler_c)
_trigc_import(trigc::compiler_shared SHARED trigc_compiler_c)
unset(_trigc_prefix)
