add_test(NAME installed_runtime COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} installed)
add_test(NAME slow_fetched_runtime COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} fetched)
set_tests_properties(installed_runtime slow_fetched_runtime PROPERTIES TIMEOUT 3600 SKIP_RETURN_CODE 77)
