package dpm.sandbox;

/** Sees each API request on the server's thread. It may change the sandbox, as a colleague would, and it may block. */
@FunctionalInterface
public interface Hook {
    Fault on(Request request);
}
