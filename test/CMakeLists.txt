add_subdirectory(Unit)

find_package(Python3 COMPONENTS Interpreter)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
