/*
 * Databricks SQL queries and pipeline statements, one statement at a time.
 *
 * The grammar finds what a statement reads and where its names are; it does not rank operators or check types. No
 * decision looks past a subquery, which keeps parsing linear: where a bracket may hold a query or something else, the
 * query that begins with another bracket is read as that something else and its continuations.
 */
parser grammar SqlParser;

options { tokenVocab = SqlLexer; }

// Entry points

statement
    : (create | createFlow | cdc | use | with? (term continuation* | change)) EOF
    ;

// A query inside a statement that is not parsed itself.
embeddedQuery : query (RPAREN | EOF) ;

standaloneItem : selectItem direction EOF ;

// Pipeline statements

create
    : createHead
      ( copy tableClause*
      | (LPAREN tableElement (COMMA tableElement)* COMMA? RPAREN)? tableClause*
        (AS? query | FLOW (AUTO CDC ONCE? cdcBody | INSERT? insertBody))?
      )
    ;

copy : (LIKE | (SHALLOW | DEEP)? CLONE) objectName timeTravel? ;

createHead
    : CREATE (OR (REFRESH | REPLACE))? GLOBAL? (TEMPORARY | PRIVATE | EXTERNAL)? (STREAMING | INCREMENTAL)?
      (LIVE? TABLE | (LIVE | MATERIALIZED)? VIEW) (IF NOT EXISTS)? objectName
    | REPLACE TABLE objectName
    ;

createFlow
    : flowHead (COMMENT text | DEPENDS ON LPAREN name (COMMA name)* RPAREN)*
      AS (cdc | INSERT ONCE? INTO ONCE? objectName insertBody)
    ;

flowHead : CREATE (OR (REFRESH | REPLACE))? FLOW objectName ;

cdc : (APPLY CHANGES | AUTO CDC) ONCE? INTO ONCE? objectName cdcBody ;

// SNAPSHOT (query) reads as a table function.
cdcBody : FROM relations (WITH VERSION arguments)? KEYS arguments cdcClause* ;

cdcClause
    : WHERE expression
    | IGNORE NULL UPDATES (ON columnChoice)?
    | APPLY AS (DELETE | TRUNCATE) WHEN expression
    | (SYSTEM? SEQUENCE) BY expressions
    | COLUMNS (TO UPDATE)? columnChoice
    | STORED AS (SCD TYPE (NUMBER | PLACEHOLDER) | BITEMPORAL)
    | TRACK HISTORY ON columnChoice
    ;

columnChoice : STAR (EXCEPT expressions)? | operand (COMMA operand)* ;

tableElement : constraint | column ;

column : columnName dataType? columnOption* ;

columnOption
    : NOT? NULL
    | COMMENT text
    | DEFAULT operand ((PLUS | DASH | STAR | SLASH | CONCAT) operand)*
    | GENERATED (ALWAYS | BY DEFAULT) AS (arguments | IDENTITY (LPAREN (identifier | BY | WITH | DASH | NUMBER)* RPAREN)?)
    | MASK functionName (USING COLUMNS arguments)?
    | constraint
    | PLACEHOLDER
    ;

constraint
    : (CONSTRAINT anyWord)?
      ( expectation
      | CHECK arguments
      | (PRIMARY KEY | UNIQUE) arguments?
      | (FOREIGN KEY columnNames?)? REFERENCES objectName columnNames?
      )
      (NOT? KEY_OPTION | MATCH FULL | ON (UPDATE | DELETE) NO ACTION)*
    ;

expectation : EXPECT operand (operator operand)* (ON VIOLATION (DROP ROW | FAIL UPDATE | PLACEHOLDER))? ;

tableClause
    : USING name
    | (OPTIONS | TBLPROPERTIES) properties
    | PARTITIONED BY LPAREN partitionField (COMMA partitionField)* RPAREN
    | CLUSTER BY (arguments | name (COMMA name)*)
    | CLUSTERED BY arguments (SORTED BY arguments)? INTO NUMBER BUCKETS
    | LOCATION text (WITH LPAREN CREDENTIAL name RPAREN)?
    | COMMENT text
    | DEFAULT COLLATION identifier
    | WITH? ROW FILTER functionName ON arguments
    | WITH (SCHEMA TYPE? (EVOLUTION | BINDING | COMPENSATION) | METRICS)
    | REFRESH POLICY (AUTO | FULL | INCREMENTAL STRICT?)
    | schedule
    | rowFormat
    | STORED (AS (INPUTFORMAT text OUTPUTFORMAT text | identifier) | BY text (WITH SERDEPROPERTIES properties)?)
    | PLACEHOLDER
    ;

partitionField : name arguments | column ;

schedule
    : SCHEDULE REFRESH? (EVERY (NUMBER | PLACEHOLDER) TIME_UNIT | CRON text (AT TIME ZONE text)?)
    | TRIGGER ON UPDATE (AT MOST EVERY interval)?
    ;

properties : LPAREN (property (COMMA property)*)? RPAREN ;

property : (STRING | anyWord field*) (EQ? expression)? ;

rowFormat
    : ROW FORMAT
      ( SERDE text (WITH SERDEPROPERTIES properties)?
      | DELIMITED ((identifier | MAP KEYS | COLLECTION ITEMS) TERMINATED BY text | ESCAPED BY text | NULL DEFINED AS text)*
      )
    ;

use : (USE (CATALOG | SCHEMA | DATABASE | NAMESPACE)? | SET CATALOG) (objectName | STRING | parameter) ;

// Statements that change a table. Only what they read matters.

change
    : insertInto insertBody
    | DELETE FROM target (WHERE expression)?
    | UPDATE target SET expressions (WHERE expression)?
    | MERGE (WITH SCHEMA EVOLUTION)? INTO target USING source ON expression mergeAction+
    ;

target : objectName tableAlias? ;

insertInto
    : INSERT (WITH SCHEMA EVOLUTION)?
      ( OVERWRITE LOCAL? DIRECTORY text? tableClause*
      | (INTO | OVERWRITE) TABLE? objectName (AS identifier)? (WITH properties)? (PARTITION arguments)? (IF NOT EXISTS)?
      )
    ;

insertBody
    : (ONCE | BY NAME | columnNames | REPLACE USING arguments)*
      (query | (REPLACE (WHERE | ON) | SEQUENCE BY) expression (BY NAME query | openQuery | values))
    ;

mergeAction
    : WHEN NOT? MATCHED (BY identifier)? (AND expression)? THEN
      (DELETE | UPDATE SET expressions | INSERT (STAR except? | arguments? VALUES arguments))
    ;

// Queries

query : with? term continuation* ;

// A query whose first word shows that it is one.
openQuery : (with term | select | fromFirst | tableTerm) continuation* ;

with : WITH RECURSIVE? cte (COMMA cte)* ;

cte : identifier columnNames? (MAX RECURSION LEVEL NUMBER)? AS? LPAREN (query | report) RPAREN ;

// Metadata as a relation.
report : (DESCRIBE | DESC | SHOW) anyWord (objectName | FROM | IN | STRING | NUMBER | LIMIT)* ;

term : select | fromFirst | tableTerm | values | LPAREN query RPAREN ;

tableTerm : TABLE objectName ;

values : VALUES expressions tableAlias? ;

fromFirst : FROM relations (insertInto? select)* ;

select
    : (SELECT (DISTINCT | ALL)? selectItems script? | (MAP | REDUCE) name (COMMA name)* script)
      (FROM relations | lateralView+)? (WHERE expression)? groupBy? having? windows? qualify?
    ;

script
    : rowFormat? (RECORDWRITER text)? USING STRING (AS (LPAREN column (COMMA column)* RPAREN | column (COMMA column)*))?
      rowFormat? (RECORDREADER text)?
    ;

selectItems : selectItem (COMMA selectItem)* ;

selectItem : expression (AS (anyWord | columnNames) | columnAlias)? ;

groupBy : GROUP BY grouping (COMMA grouping)* (WITH (ROLLUP | CUBE) | groupingSets)? ;

grouping : groupingSets | expression (AS anyWord)? direction ;

groupingSets : GROUPING SETS LPAREN grouping (COMMA grouping)* RPAREN ;

having : HAVING expression ;

qualify : QUALIFY expression ;

windows : WINDOW identifier AS window (COMMA identifier AS window)* ;

continuation
    : setOperation
    | orderBy
    | (CLUSTER | DISTRIBUTE) BY expressions
    | (LIMIT | OFFSET) expression
    | windows
    | PIPE pipe
    ;

setOperation : (UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? (BY NAME)? term ;

pipe
    : (SELECT (DISTINCT | ALL)? | EXTEND) selectItems
    | (SET | DROP | WHERE) expressions
    | AS anyWord
    | AGGREGATE (groupBy | selectItems direction groupBy?)
    | (CLUSTER | DISTRIBUTE) BY expressions
    | (LIMIT | OFFSET) expression
    | setOperation
    | orderBy
    | join
    | pivot
    | sample
    ;

orderBy : (ORDER | SORT) BY expression direction (COMMA expression direction)* ;

direction : (ASC | DESC)? (NULLS (FIRST | LAST))? ;

// Relations

relations : source (COMMA source | join | lateralView | pivot | rowPattern)* ;

join
    : NATURAL? (INNER | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI))? ASOF? JOIN source
      ( ON expression
      | USING columnNames
      | MATCH_CONDITION arguments
      | (APPROX | EXACT) NEAREST NUMBER? BY (DISTANCE | SIMILARITY) expression
      )*
    ;

source
    : LATERAL? (STREAM? table | loneWord | values) sourceOption* (tableAlias sourceOption*)?
    ;

table
    : IDENTIFIER arguments
    | name arguments?
    | FORMAT_FIELD
    | LPAREN (openQuery | relations continuation* | report) RPAREN columnNames?
    ;

sourceOption
    : timeTravel
    | WITH properties
    | WITH ORDINALITY
    | sample
    | WATERMARK expression (AS anyWord)? DELAY OF (interval | INTERVAL STRING | PLACEHOLDER)
    ;

timeTravel
    : FOR? (VERSION | SYSTEM_VERSION | TIMESTAMP | SYSTEM_TIME) AS OF expression
    | AT_SIGN (WORD | NUMBER | PLACEHOLDER)
    ;

sample : TABLESAMPLE LPAREN (expression (PERCENT | ROWS)? | BUCKET NUMBER OUT OF NUMBER (ON expression)?)? RPAREN (REPEATABLE arguments)? ;

tableAlias : (AS anyWord | WORD | QUOTED | softKeyword | STREAM | ALL | TABLE) columnNames? | AS columnNames ;

lateralView : LATERAL VIEW OUTER? functionName arguments tableAlias? (AS? columnAlias (COMMA columnAlias)*)? ;

pivot
    : ( PIVOT LPAREN selectItems
      | UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? LPAREN (columnName | columnNames)
      )
      FOR (name (COMMA name)* | loneWord | arguments) IN LPAREN selectItems RPAREN RPAREN tableAlias?
    ;

rowPattern
    : MATCH_RECOGNIZE LPAREN (PARTITION BY expressions)? orderBy? (MEASURES expression AS anyWord (COMMA expression AS anyWord)*)?
      ((ONE ROW | ALL ROWS) PER MATCH)? (AFTER MATCH identifier+)? PATTERN pattern
      (DEFINE identifier AS expression (COMMA identifier AS expression)*)? RPAREN tableAlias?
    ;

pattern : LPAREN (pattern | ~(LPAREN | RPAREN | SELECT | STRING))* RPAREN ;

// Expressions

expressions : expression (COMMA expression)* ;

// Flat, so that a chain of any length needs no recursion. The AND of BETWEEN and the arrow of a lambda are operators too.
expression
    : operand (operator operand | IS (NOT | BANG)? (NULL | TRUE | FALSE | UNKNOWN | DISTINCT FROM operand))*
    ;

operator
    : EQ | NEQ | NULL_SAFE_EQ | LE | GE | LT LT? | GT (GT GT?)?
    | PLUS | DASH | STAR | SLASH | MODULO | DIV | CONCAT | BAR | AMPERSAND | CARET
    | AND | OR | LAMBDA | ESCAPE
    | (NOT | BANG)? (IN | BETWEEN | LIKE ALL?)
    ;

operand
    : (NOT | BANG | PLUS | DASH | TILDE)*
      ( interval
      | (WORD | QUOTED | PLACEHOLDER | softKeyword | operatorWord | joinWord) field* (call field* | STRING | star)?
      | NUMBER
      | DOT (NUMBER | WORD)
      | STRING+
      | arguments (field+ | columnNames)? // The names are those of the last row of VALUES.
      | caseExpression field*
      | STAR except?
      | parameter
      | IDENTIFIER arguments call? field*
      | TABLE | VALUES | STREAM | LATERAL | ALL | IDENTIFIER
      )
      suffix*
    ;

field : DOT (WORD | QUOTED | PLACEHOLDER | NUMBER) ;

star : DOT_STAR except? ;

except : EXCEPT LPAREN identifier field* (COMMA identifier field*)* RPAREN ;

suffix
    : LBRACKET expression RBRACKET field* star?
    | COLON (anyWord | LBRACKET expression RBRACKET) field*
    | CAST_SIGN dataType
    | COLLATE identifier
    ;

// A generator's column names need no AS.
call : arguments callOption* (star | columnNames)? ;

callOption
    : WITHIN GROUP LPAREN orderBy RPAREN
    | FILTER LPAREN WHERE expression RPAREN
    | (IGNORE | RESPECT) NULLS
    | OVER window
    ;

// A call's arguments, a row, a list, a subquery or plain grouping.
arguments
    : LPAREN (openQuery | (values | (DISTINCT | ALL)? argument (COMMA argument)*) continuation*)? RPAREN
    ;

argument
    : tableArgument
    | TRIM_SIDE? expression
      ( ARROW (tableArgument | expression)
      | AS (dataType | reservedWord)
      | ((FROM | FOR | PLACING) expression)+
      | (IGNORE | RESPECT) NULLS
      | columnAlias
      )?
    ;

tableArgument
    : TABLE table (WITH SINGLE PARTITION | (PARTITION | DISTRIBUTE) BY expression)? ((ORDER | SORT) BY expression direction)?
    ;

caseExpression : CASE subject=expression? (WHEN expression THEN expression)+ (ELSE expression)? END ;

window
    : LPAREN identifier? ((PARTITION | DISTRIBUTE | CLUSTER) BY expressions)? orderBy?
      ((ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound))? RPAREN
    | identifier
    ;

frameBound : CURRENT ROW | expression (PRECEDING | FOLLOWING) ;

interval : INTERVAL ((PLUS | DASH)? (NUMBER | STRING | PLACEHOLDER | parameter) TIME_UNIT (TO TIME_UNIT)?)+ ;

parameter : COLON anyWord | QUESTION | FORMAT_FIELD ;

// COMPLEX_TYPE is ARRAY, MAP or STRUCT before an angle bracket.
dataType
    : COMPLEX_TYPE (LT (structField (COMMA structField)*)? GT | NEQ)
    | INTERVAL TIME_UNIT (TO TIME_UNIT)?
    | DOUBLE PRECISION
    | identifier (LPAREN (NUMBER | identifier) (COMMA (NUMBER | identifier))* RPAREN)?
      ((WITH LOCAL? | WITHOUT) TIME ZONE)? (COLLATE identifier)?
    ;

structField : (dataType | anyWord COLON? dataType) (NOT NULL)? (COMMENT text)? ;

text : STRING+ | PLACEHOLDER | parameter ;

// Names. A word next to a period reaches the parser as WORD, whatever it spells.

objectName : IDENTIFIER arguments | name | loneWord ;

functionName : name ;

name : (WORD | QUOTED | PLACEHOLDER | softKeyword | operatorWord) field* ;

columnNames : LPAREN columnName (COMMA columnName)* RPAREN ;

columnName : identifier | FROM | CASE | WHEN | WHERE | IN | IS | ON | CREATE ;

columnAlias : WORD | QUOTED | softKeyword | STREAM | ALL | TABLE | VALUES | IDENTIFIER | KEYS | LEFT | RIGHT | FULL ;

identifier : WORD | QUOTED | PLACEHOLDER | softKeyword | operatorWord | loneWord ;

anyWord : identifier | reservedWord ;

// A name only where nothing follows that would make it the start of something else.
loneWord : TABLE | VALUES | STREAM | LATERAL | ALL | IDENTIFIER | joinWord ;

// These end a relation, so they are no alias for it.
joinWord
    : ANTI | ASOF | CROSS | EXCEPT | FULL | INNER | KEYS | LEFT | MATCH_CONDITION | MINUS | NATURAL | OUTER | RIGHT
    | SEMI | USING
    ;

// These continue an expression, so they are no alias for it.
operatorWord : BETWEEN | COLLATE | DIV | ESCAPE | LIKE ;

reservedWord
    : AND | AS | CASE | CREATE | DISTINCT | ELSE | FROM | HAVING | IN | INTERSECT | IS | JOIN | NOT | ON | OR
    | SELECT | THEN | UNION | WHEN | WHERE | WITH
    ;

softKeyword
    : ACTION | AFTER | AGGREGATE | ALWAYS | APPLY | APPROX | ASC | AT | AUTO | BINDING | BITEMPORAL | BUCKET | BUCKETS
    | BY | CATALOG | CDC | CHANGES | CHECK | CLONE | CLUSTER | CLUSTERED | COLLATION | COLLECTION | COLUMNS | COMMENT
    | COMPENSATION | CONSTRAINT | CREDENTIAL | CRON | CUBE | CURRENT | DATABASE | DEEP | DEFAULT | DEFINE | DEFINED
    | DELAY | DELETE | DELIMITED | DEPENDS | DESC | DESCRIBE | DIRECTORY | DISTANCE | DISTRIBUTE | DOUBLE | DROP | END
    | ESCAPED | EVERY | EVOLUTION | EXACT | EXCLUDE | EXISTS | EXPECT | EXTEND | EXTERNAL | FAIL | FALSE | FILTER
    | FIRST | FLOW | FOLLOWING | FOR | FOREIGN | FORMAT | GENERATED | GLOBAL | GROUP | GROUPING | HISTORY | IDENTITY
    | IF | IGNORE | INCLUDE | INCREMENTAL | INPUTFORMAT | INSERT | INTERVAL | INTO | ITEMS | KEY | KEY_OPTION | LAST
    | LEVEL | LIMIT | LIVE | LOCAL | LOCATION | MAP | MASK | MATCH | MATCHED | MATCH_RECOGNIZE | MATERIALIZED | MAX
    | MEASURES | MERGE | METRICS | MOST | NAME | NAMESPACE | NEAREST | NO | NULL | NULLS | OF | OFFSET | ONCE | ONE
    | OPTIONS | ORDER | ORDINALITY | OUT | OUTPUTFORMAT | OVER | OVERWRITE | PARTITION | PARTITIONED | PATTERN | PER
    | PERCENT | PIVOT | PLACING | POLICY | PRECEDING | PRECISION | PRIMARY | PRIVATE | QUALIFY | RANGE | RECORDREADER
    | RECORDWRITER | RECURSION | RECURSIVE | REDUCE | REFERENCES | REFRESH | REPEATABLE | REPLACE | RESPECT | ROLLUP
    | ROW | ROWS | SCD | SCHEDULE | SCHEMA | SEQUENCE | SERDE | SERDEPROPERTIES | SET | SETS | SHALLOW | SHOW
    | SIMILARITY | SINGLE | SORT | SORTED | STORED | STREAMING | STRICT | SYSTEM | SYSTEM_TIME | SYSTEM_VERSION
    | TABLESAMPLE | TBLPROPERTIES | TEMPORARY | TERMINATED | TIME | TIMESTAMP | TIME_UNIT | TO | TRACK | TRIGGER
    | TRIM_SIDE | TRUE | TRUNCATE | TYPE | UNIQUE | UNKNOWN | UNPIVOT | UPDATE | UPDATES | USE | VERSION | VIEW
    | VIOLATION | WATERMARK | WINDOW | WITHIN | WITHOUT | ZONE
    ;
