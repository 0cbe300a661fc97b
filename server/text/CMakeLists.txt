pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
find_library(UNISTRING unistring REQUIRED)

sandtable_layer(text USES sim PkgConfig::CJSON ${UNISTRING} SOURCES
    bodies_json.c command_json.c json.c material_json.c pack.c pack_circuit.c pack_creature.c
    pack_heat.c pack_layout.c
    pack_material.c pack_mechanics.c pack_reactions.c script.c stamp_json.c text_search.c visible_text.c part_json.c world_json.c
    editing/edited_pack.c editing/fault_place.c editing/recovered_densities.c
    editing/recovered_keys.c editing/recovered_pack.c editing/recovered_reactions.c)
foreach(pack classic standard)
    sandtable_embed(text ${CMAKE_CURRENT_SOURCE_DIR}/packs/${pack}.json ${pack}_pack)
endforeach()
