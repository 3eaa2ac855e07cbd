// Python 3.12, after the language reference.
// Nearly every decision takes one token, and none depends on the calling rule, so SLL prediction is exact.
// To keep trees shallow, binary operators form a flat chain; whoever reads the tree applies their precedence, and
// checks what may be assigned to and the order of arguments.
parser grammar PythonParser;

options { tokenVocab = PythonLexer; }

file: statement* EOF;

statement
    : simpleStatements
    | definition
    | ifStatement
    | whileStatement
    | forStatement
    | tryStatement
    | withStatement
    | matchStatement
    | strayBlock
    ;

// Never valid. Accepting it keeps the body of a broken header readable.
strayBlock: INDENT statement+ DEDENT;

block: COLON (simpleStatements | NEWLINE INDENT statement+ DEDENT);

simpleStatements: simpleStatement (SEMICOLON simpleStatement)* SEMICOLON? NEWLINE;

simpleStatement
    : values (COLON annotation=expression (ASSIGN values)? | AUGMENTED_ASSIGN values | (ASSIGN values)*) # assignment
    | RETURN items?                                                                                    # return
    | RAISE (expression (FROM expression)?)?                                                           # raise
    | ASSERT expression (COMMA expression)?                                                            # assert
    | DEL targets                                                                                      # delete
    | (GLOBAL | NONLOCAL) NAME (COMMA NAME)*                                                           # outerNames
    | IMPORT importedModule (COMMA importedModule)*                                                    # plainImport
    | FROM (dots+=(DOT | ELLIPSIS)+ dottedName? | dottedName) IMPORT importedNames                     # fromImport
    | TYPE NAME typeParameters? ASSIGN expression                                                      # typeAlias
    | (PASS | BREAK | CONTINUE)                                                                        # keyword
    ;

importedModule: dottedName (AS NAME)?;
importedNames: STAR | importedName (COMMA importedName)* | LPAREN importedName (COMMA importedName)* COMMA? RPAREN;
importedName: NAME (AS NAME)?;
dottedName: NAME (DOT NAME)*;

definition: (AT item NEWLINE)* (function | classDefinition);
function: ASYNC? DEF NAME typeParameters? LPAREN parameters? RPAREN (ARROW expression)? block;
classDefinition: CLASS NAME typeParameters? arguments? block;
parameters: parameter (COMMA parameter)* COMMA?;
parameter: SLASH | STAR (NAME (COLON item)?)? | POWER NAME (COLON item)? | NAME (COLON item)? (ASSIGN expression)?;
typeParameters: LBRACKET typeParameter (COMMA typeParameter)* COMMA? RBRACKET;
typeParameter: NAME (COLON expression)? | (STAR | POWER) NAME;

ifStatement: IF item block (ELIF item block)* (ELSE block)?;
whileStatement: WHILE item block (ELSE block)?;
forStatement: ASYNC? FOR targets IN items block (ELSE block)?;
tryStatement: TRY block (handler+ (ELSE otherwise=block)? (FINALLY last=block)? | FINALLY last=block);
handler: EXCEPT (STAR? expression (AS NAME)?)? block;
withStatement: ASYNC? WITH (LPAREN resource (COMMA resource)* COMMA? RPAREN | resource (COMMA resource)*) block;
resource: expression (AS target)?;

matchStatement: MATCH items COLON NEWLINE INDENT matchCase+ DEDENT;
matchCase: CASE patterns (IF item)? block;
patterns: pattern (COMMA pattern)* COMMA?;
pattern: STAR NAME | closedPattern (PIPE closedPattern)* (AS NAME)?;
closedPattern
    : literalPattern
    | dottedName (LPAREN (fieldPattern (COMMA fieldPattern)* COMMA?)? RPAREN)?
    | LPAREN patterns? RPAREN
    | LBRACKET patterns? RBRACKET
    | LBRACE (entryPattern (COMMA entryPattern)* COMMA?)? RBRACE
    ;
literalPattern: MINUS? NUMBER ((PLUS | MINUS) NUMBER)? | strings | NONE | TRUE | FALSE;
fieldPattern: (NAME ASSIGN)? pattern;
entryPattern: (literalPattern | dottedName) COLON pattern | POWER NAME;

values: items | yieldExpression;
yieldExpression: YIELD (FROM expression | items)?;
items: item (COMMA item)* COMMA?;
item: STAR chain | expression (WALRUS expression)?;
targets: target (COMMA target)* COMMA?;
target: STAR? operand;

expression: chain (IF chain ELSE expression)? | LAMBDA lambdaParameters? COLON expression;
lambdaParameters: lambdaParameter (COMMA lambdaParameter)* COMMA?;
lambdaParameter: SLASH | STAR NAME? | POWER NAME | NAME (ASSIGN expression)?;

chain
    : NOT* operand
      ( ( PLUS | MINUS | STAR | SLASH | FLOOR_SLASH | PERCENT | AT | POWER
        | PIPE | CARET | AMPERSAND | SHIFT | COMPARISON | IN
        ) operand
      | (NOT IN | IS NOT?) operand
      | (AND | OR) NOT* operand
      )*
    ;

operand
    : (PLUS | MINUS | TILDE)* AWAIT?
      (NAME | NUMBER | NONE | TRUE | FALSE | ELLIPSIS | strings | parenthesized | list | braced)
      (DOT NAME | arguments | subscripts)*
    ;

parenthesized: LPAREN (elements | yieldExpression)? RPAREN;
list: LBRACKET elements? RBRACKET;
elements: item (comprehension+ | (COMMA item)* COMMA?);
braced: LBRACE (entry (comprehension+ | (COMMA entry)* COMMA?))? RBRACE;
entry: POWER chain | item (COLON expression)?;
comprehension: ASYNC? FOR targets IN chain (IF chain)*;

arguments: LPAREN (argument (comprehension+ | (COMMA argument)* COMMA?))? RPAREN;
argument: (STAR | POWER) expression | expression ((ASSIGN | WALRUS) expression)?;
subscripts: LBRACKET subscript (COMMA subscript)* COMMA? RBRACKET;
subscript: item sliceEnd? | sliceEnd;
sliceEnd: COLON upper=expression? (COLON step=expression?)?;

strings: (STRING | formatString)+ | BYTES+;
formatString: FSTRING_START (FSTRING_TEXT | field)* FSTRING_END;
field: LBRACE values ASSIGN? (BANG NAME)? (FORMAT_COLON (FSTRING_TEXT | field)*)? RBRACE;
