# Writes `output`, which defines interface_version as a digest of the engine's `files`. A plug-in carries its own copy
# of the engine and shares objects with the program's, so after any change an old one could give wrong answers.
foreach(file ${files})
  file(SHA1 ${file} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA1 digest "${digests}")
string(SUBSTRING ${digest} 0 7 digest)
file(WRITE ${output} "namespace psearch {\nextern const int interface_version = 0x${digest};\n}\n")
