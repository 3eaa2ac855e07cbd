// The tokens of Python 3.12, after the "Lexical analysis" chapter of the language reference.
// What depends on counting is left to the caller: indentation, line breaks inside brackets, soft keywords, and
// which ':' or '}' ends the expression of an f-string's field.
lexer grammar PythonLexer;

tokens { INDENT, DEDENT, MATCH, CASE, TYPE, FSTRING_TEXT, FSTRING_END, FORMAT_COLON }

AND: 'and';
AS: 'as';
ASSERT: 'assert';
ASYNC: 'async';
AWAIT: 'await';
BREAK: 'break';
CLASS: 'class';
CONTINUE: 'continue';
DEF: 'def';
DEL: 'del';
ELIF: 'elif';
ELSE: 'else';
EXCEPT: 'except';
FALSE: 'False';
FINALLY: 'finally';
FOR: 'for';
FROM: 'from';
GLOBAL: 'global';
IF: 'if';
IMPORT: 'import';
IN: 'in';
IS: 'is';
LAMBDA: 'lambda';
NONE: 'None';
NONLOCAL: 'nonlocal';
NOT: 'not';
OR: 'or';
PASS: 'pass';
RAISE: 'raise';
RETURN: 'return';
TRUE: 'True';
TRY: 'try';
WHILE: 'while';
WITH: 'with';
YIELD: 'yield';

LPAREN: '(';
RPAREN: ')';
LBRACKET: '[';
RBRACKET: ']';
LBRACE: '{';
RBRACE: '}';
DOT: '.';
ELLIPSIS: '...';
COMMA: ',';
COLON: ':';
SEMICOLON: ';';
ASSIGN: '=';
WALRUS: ':=';
ARROW: '->';
BANG: '!';
PLUS: '+';
MINUS: '-';
STAR: '*';
POWER: '**';
SLASH: '/';
FLOOR_SLASH: '//';
PERCENT: '%';
AT: '@';
PIPE: '|';
CARET: '^';
AMPERSAND: '&';
TILDE: '~';
SHIFT: '<<' | '>>';
COMPARISON: '<' | '>' | '<=' | '>=' | '==' | '!=';
AUGMENTED_ASSIGN: ([-+*/%@&|^] | '**' | '//' | '<<' | '>>') '=';

NUMBER
    : [1-9] ('_'? [0-9])*
    | '0' ('_'? '0')*
    | '0' [bB] ('_'? [01])+
    | '0' [oO] ('_'? [0-7])+
    | '0' [xX] ('_'? [0-9a-fA-F])+
    | FLOAT [jJ]?
    | DIGITS [jJ]
    ;
fragment FLOAT: (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? | DIGITS EXPONENT;
fragment EXPONENT: [eE] [+-]? DIGITS;
fragment DIGITS: [0-9] ('_'? [0-9])*;

STRING: [rRuU]? QUOTED;
BYTES: ([bB] [rR]? | [rR] [bB]) QUOTED;
FSTRING_START: ([fF] [rR]? | [rR] [fF]) ('\'' | '"' | '\'\'\'' | '"""');
// Longer than an empty string, and shorter than a long string that ends.
UNCLOSED_LONG_STRING: ([rRuU] | [bB] [rR]? | [rR] [bB])? ('\'\'\'' | '"""');
fragment QUOTED
    : '\'' (~['\\\r\n] | ESCAPE)* '\''
    | '"' (~["\\\r\n] | ESCAPE)* '"'
    | '\'\'\'' (('\'' '\''?)? (~['\\] | ESCAPE))* '\'\'\''
    | '"""' (('"' '"'?)? (~["\\] | ESCAPE))* '"""'
    ;
fragment ESCAPE: '\\' ('\r\n' | .);

// The caller checks characters beyond ASCII, which keeps Unicode's tables out of the automaton.
NAME: [a-zA-Z_\u0080-\uFFFF] [a-zA-Z0-9_\u0080-\uFFFF]*;

NEWLINE: LINE_BREAK;
BLANK: ([ \t\f]+ | '#' ~[\r\n]* | '\\' LINE_BREAK) -> skip;
UNREADABLE: .;
fragment LINE_BREAK: '\r'? '\n' | '\r';

// A backslash does not escape a brace, and \N{...} is a field in a raw string, so both are tokens of their own.
fragment TEXT_ESCAPE: '\\' ('\r\n' | ~[{}N]) | '{{' | '}}';

mode SINGLE_QUOTED;
SINGLE_END: '\'' -> type(FSTRING_END);
SINGLE_TEXT: ((~['{}\\\r\n] | TEXT_ESCAPE)+ | '\\') -> type(FSTRING_TEXT);
NAMED_CHARACTER: '\\N{' [-a-zA-Z0-9 ]+ '}';
SINGLE_FIELD: '{' -> type(LBRACE);
SINGLE_UNREADABLE: . -> type(UNREADABLE);

mode DOUBLE_QUOTED;
DOUBLE_END: '"' -> type(FSTRING_END);
DOUBLE_TEXT: ((~["{}\\\r\n] | TEXT_ESCAPE)+ | '\\') -> type(FSTRING_TEXT);
DOUBLE_NAMED: NAMED_CHARACTER -> type(NAMED_CHARACTER);
DOUBLE_FIELD: '{' -> type(LBRACE);
DOUBLE_UNREADABLE: . -> type(UNREADABLE);

mode LONG_SINGLE_QUOTED;
LONG_SINGLE_END: '\'\'\'' -> type(FSTRING_END);
LONG_SINGLE_TEXT: ((~['{}\\] | TEXT_ESCAPE)+ | ['\\]) -> type(FSTRING_TEXT);
LONG_SINGLE_NAMED: NAMED_CHARACTER -> type(NAMED_CHARACTER);
LONG_SINGLE_FIELD: '{' -> type(LBRACE);
LONG_SINGLE_UNREADABLE: . -> type(UNREADABLE);

mode LONG_DOUBLE_QUOTED;
LONG_DOUBLE_END: '"""' -> type(FSTRING_END);
LONG_DOUBLE_TEXT: ((~["{}\\] | TEXT_ESCAPE)+ | ["\\]) -> type(FSTRING_TEXT);
LONG_DOUBLE_NAMED: NAMED_CHARACTER -> type(NAMED_CHARACTER);
LONG_DOUBLE_FIELD: '{' -> type(LBRACE);
LONG_DOUBLE_UNREADABLE: . -> type(UNREADABLE);

mode FORMAT_SPEC;
SPEC_TEXT: (~[{}'"\r\n]+ | ['"] | LINE_BREAK) -> type(FSTRING_TEXT);
SPEC_FIELD: '{' -> type(LBRACE);
SPEC_END: '}' -> type(RBRACE);
