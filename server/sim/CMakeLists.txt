sandtable_layer(sim USES base SOURCES
    figures.c picture.c settings.c wind.c world.c world_figures.c
    actors/actor.c actors/lightning.c
    birds/birds.c birds/flight.c birds/sky.c
    bodies/bodies.c bodies/build.c bodies/contact.c bodies/cut.c bodies/hands.c bodies/medium.c
    bodies/motion.c
    cells/flood.c cells/flow.c cells/grid.c cells/hidden.c cells/level.c cells/noise.c cells/paint.c
    cells/react.c cells/slump.c
    commands/footprint.c
    kernel/kernels.c kernel/reference.c
    rules/rules.c rules/traits.c
    scenes/canvas.c scenes/ecosystem.c scenes/flock.c scenes/motion.c scenes/reactions.c
    scenes/scene.c scenes/springs.c scenes/terrain.c scenes/trees.c)

# Compiles kernel/vector.c for one instruction set. kernel/kernels.c picks among them at run time.
function(sandtable_kernel name)
    add_library(${name}_kernel OBJECT kernel/vector.c)
    target_include_directories(${name}_kernel PRIVATE $<TARGET_PROPERTY:sim,INCLUDE_DIRECTORIES>)
    target_compile_definitions(${name}_kernel PRIVATE KERNEL=${name})
    target_compile_options(${name}_kernel PRIVATE ${ARGN})
    target_sources(sim PRIVATE $<TARGET_OBJECTS:${name}_kernel>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    sandtable_kernel(avx512 -mavx512vl -mavx512bw -mavx512vbmi -mbmi -mbmi2)
    sandtable_kernel(avx2 -mavx2)
    sandtable_kernel(sse4 -msse4.1)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    sandtable_kernel(neon)
endif()
