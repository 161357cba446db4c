# `bundlehost completion` prints the same scripts that are installed.
include(${PROJECT_SOURCE_DIR}/common/cmake/Embed.cmake)
bundlehost_embed(bundlehost_cli completion_scripts ${CMAKE_CURRENT_SOURCE_DIR} bundlehost.*)

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES bundlehost.bash DESTINATION ${share}/bash-completion/completions RENAME bundlehost)
install(FILES bundlehost.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _bundlehost)
install(FILES bundlehost.fish DESTINATION ${share}/fish/vendor_completions.d)
