# What a game gets that adds the checkout to its project: the source kit, with its guards against the game's flags.
set(kit ${PROJECT_BINARY_DIR}/kit)
include(${CMAKE_CURRENT_LIST_DIR}/AssembleCommand.cmake)
execute_process(COMMAND ${assemble} COMMAND_ERROR_IS_FATAL ANY)
add_subdirectory(${kit} ${PROJECT_BINARY_DIR}/runtime EXCLUDE_FROM_ALL)
