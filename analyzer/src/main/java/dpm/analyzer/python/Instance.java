package dpm.analyzer.python;

/** An object of a class of the sources. */
final class Instance implements Value {
    final ClassObject type;
    final Scope attributes;

    Instance(ClassObject type, Journal journal) {
        this.type = type;
        this.attributes = new Scope(null, journal);
    }
}
