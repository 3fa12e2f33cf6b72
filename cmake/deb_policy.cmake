# Run by cpack on the installed files before it packs them: what Debian's policy asks besides.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(doc ${usr}/share/doc/herdsim)

file(READ ${CMAKE_CURRENT_LIST_DIR}/../README.md readme)
string(REGEX MATCH "\n## Credit\n+([^#]*[^#\n])" section "${readme}")
file(WRITE ${doc}/copyright
  "${CMAKE_MATCH_1}\n\nOn Debian, the text of the GPL is in /usr/share/common-licenses/GPL.\n")

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog
  "herdsim (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
  "  * CHANGELOG.md, beside this file, lists the changes.\n\n"
  " -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
execute_process(COMMAND gzip -9n ${doc}/changelog ${usr}/share/man/man1/herdsim.1
  COMMAND_ERROR_IS_FATAL ANY)

# Whatever the packager's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${usr} COMMAND_ERROR_IS_FATAL ANY)
