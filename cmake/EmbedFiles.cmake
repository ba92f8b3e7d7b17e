# Writes OUTPUT, a source file that defines embeddedFiles() with the files under ROOT.
# The build also names the files on the command line, so that removing one runs this again.
file(GLOB files RELATIVE ${ROOT} ${ROOT}/behaviours/*.json ${ROOT}/scenarios/*.json ${ROOT}/studies/*.json)
set(rows "")
foreach(file IN LISTS files)
    get_filename_component(folder ${file} DIRECTORY)
    get_filename_component(key ${file} NAME_WE)
    file(READ ${ROOT}/${file} text)
    string(APPEND rows "{\"${folder}\", \"${key}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"lab/embedded_files.h\"
std::vector<throng::EmbeddedFile> throng::embeddedFiles() {
return {${rows}};
}
")
