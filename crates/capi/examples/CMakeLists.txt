cmake_minimum_required(VERSION 3.16)
project(mud C)

find_package(trigc REQUIRED)
add_executable(mud mud.c)
set_target_properties(mud PROPERTIES C_STANDARD 90 C_EXTENSIONS OFF)
target_link_libraries(mud PRIVATE trigc::runtime trigc::compiler)
