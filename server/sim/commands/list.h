/* Every world command. docs/adding_a_command.md tells how to add one. */
#pragma once

/* X(TYPE, name) gives the command its constant, and finds `name_format` and `name_spec` in its
   file. Logs store a command's place in this list: add to the end only. */
#define EACH_COMMAND(X)                             \
    X(COMMAND_BRUSH, brush)                         \
    X(COMMAND_RECT, rect)                           \
    X(COMMAND_SET, set)                             \
    X(COMMAND_BIRDS, birds)                         \
    X(COMMAND_SPRING, spring)                       \
    X(COMMAND_ROPE, rope)                           \
    X(COMMAND_CLOTH, cloth)                         \
    X(COMMAND_JELLY, jelly)                         \
    X(COMMAND_GRAB, grab)                           \
    X(COMMAND_DRAG, drag)                           \
    X(COMMAND_RELEASE, release)                     \
    X(COMMAND_PIN, pin)                             \
    X(COMMAND_CUT, cut)                             \
    X(COMMAND_FILL, fill)                           \
    X(COMMAND_STAMP, stamp)                         \
    X(COMMAND_HEAT, heat)                           \
    X(COMMAND_BLAST, blast)                         \
    X(COMMAND_PUSH, push)                           \
    X(COMMAND_LOOSEN, loosen)                       \
    X(COMMAND_FIX, fix)                             \
    X(COMMAND_POKE, poke)                           \
    X(COMMAND_THERMOMETER, thermometer)             \
    X(COMMAND_COUNTER, counter)                     \
    X(COMMAND_RENAME_INSTRUMENT, rename_instrument) \
    X(COMMAND_REMOVE_INSTRUMENT, remove_instrument) \
    X(COMMAND_CLEAR_READINGS, clear_readings)       \
    X(COMMAND_QUESTION, question)
