package dev.asmgrade.image;

/** Whose code an address holds. The calling convention is checked where control passes between owners. */
public enum Owner {
    STUDENT,
    TEACHER,
    /** The modelled libraries, and the harness that calls a case's function. */
    LIBRARY
}
