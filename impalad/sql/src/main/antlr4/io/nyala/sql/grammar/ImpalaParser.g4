// Impala's SQL. Rules are left-factored, so that a decision seldom looks ahead over a whole expression.
parser grammar ImpalaParser;

options { tokenVocab = ImpalaLexer; }

singleStatement: statement ';'* EOF;

statement
    : query                                                             # queryStatement
    | EXPLAIN ANALYZE? query                                            # explain
    | USE identifier                                                    # use
    | SET ALL?                                                          # showOptions
    | SET identifier '=' optionValue                                    # setOption
    | UNSET (ALL | identifier)                                          # unsetOption
    | SHOW (DATABASES | SCHEMAS) (LIKE? STRING)?                        # showDatabases
    | SHOW TABLES ((IN | FROM) identifier)? (LIKE? STRING)?             # showTables
    | (DESCRIBE | DESC) qualifiedName                                   # describe
    | (DESCRIBE | DESC) tableFunction                                   # describeFiles
    | CREATE (DATABASE | SCHEMA) ifNotExists? identifier comment?
        location? managedLocation? (WITH DBPROPERTIES properties)?      # createDatabase
    | DROP (DATABASE | SCHEMA) ifExists? identifier
        (CASCADE | RESTRICT)?                                           # dropDatabase
    | (EXPLAIN ANALYZE?)? CREATE bracketHints? EXTERNAL? TABLE ifNotExists?
        qualifiedName tableElements? tableClause* (AS query)?           # createTable
    | CREATE (OR REPLACE)? VIEW ifNotExists? qualifiedName viewColumns?
        comment? (TBLPROPERTIES properties)? AS query                   # createView
    | ALTER VIEW qualifiedName viewColumns? AS query                    # alterViewAs
    | ALTER (TABLE | VIEW) qualifiedName alteration                     # alter
    | schemaStatement                                                   # aboutSchema
    | DROP VIEW ifExists? qualifiedName                                 # dropView
    | SHOW VIEWS ((IN | FROM) identifier)? (LIKE? STRING)?              # showViews
    | DROP TABLE ifExists? qualifiedName PURGE?                         # dropTable
    | LOAD DATA INPATH STRING OVERWRITE? INTO TABLE qualifiedName
        partitionConditions?                                            # loadData
    | TRUNCATE TABLE? ifExists? qualifiedName                           # truncate
    | functionStatement                                                 # aboutFunctions
    | accessStatement                                                   # aboutAccess
    | REFRESH qualifiedName partitionConditions*                        # refresh
    | INVALIDATE METADATA qualifiedName?                                # invalidateMetadata
    | KILL QUERY STRING                                                 # killQuery
    | ':' SHUTDOWN '(' (STRING (',' NUMBER)? | NUMBER)? ')'             # shutDown
    | statisticsStatement                                               # aboutStatistics
    ;

// OPTION, SERVER and URI are too common as names to be keywords.
accessStatement
    : (CREATE | DROP) ROLE identifier                                   # changeRole
    | GRANT ROLE identifier TO principal                                # grantRole
    | REVOKE ROLE identifier FROM principal                             # revokeRole
    | GRANT privilege ON securable TO principal
        (WITH GRANT word=IDENTIFIER)?                                   # grantPrivilege
    | REVOKE (GRANT word=IDENTIFIER FOR)? privilege ON securable
        FROM principal                                                  # revokePrivilege
    | SHOW CURRENT? ROLES                                               # showRoles
    | SHOW CURRENT GROUPS                                               # showGroups
    | SHOW ROLE GRANT principal                                         # showRoleGrant
    | SHOW GRANT principal (ON securable)?                              # showGrant
    | REFRESH AUTHORIZATION                                             # refreshAuthorization
    ;

privilege: name=(ALL | SELECT | INSERT | CREATE | ALTER | DROP | REFRESH) identifierList?;
securable: kind=(DATABASE | TABLE | COLUMN) qualifiedName | kind=IDENTIFIER (qualifiedName | STRING)?;
principal: kind=(ROLE | USER | GROUP)? identifier;

statisticsStatement
    : COMPUTE STATS qualifiedName measuredColumns? tableSample?         # computeStats
    | COMPUTE INCREMENTAL STATS qualifiedName
        (partitionConditions measuredColumns? | measuredColumns partitionConditions?)?  # computeIncrementalStats
    | DROP (STATS qualifiedName | INCREMENTAL STATS qualifiedName partitionConditions)  # dropStats
    | ALTER TABLE qualifiedName SET COLUMN STATS identifier properties  # setColumnStats
    | SHOW (TABLE | COLUMN) STATS qualifiedName                         # showStats
    | SHOW PARTITIONS qualifiedName
        (partitionConditions | WHERE expression)?                       # showPartitions
    | SHOW FILES IN qualifiedName partitionConditions?                  # showFiles
    ;

measuredColumns: '(' (identifier (',' identifier)*)? ')';

schemaStatement
    : ALTER (DATABASE | SCHEMA) identifier databaseChange               # alterDatabase
    | COMMENT ON kind=(DATABASE | SCHEMA | TABLE | VIEW | COLUMN)
        qualifiedName IS text=(STRING | NULL)                           # commentOn
    | MSCK REPAIR TABLE qualifiedName (ADD PARTITIONS)?                 # repairTable
    | (DESCRIBE | DESC) (DATABASE | SCHEMA)
        detail=(FORMATTED | EXTENDED)? identifier                       # describeDatabase
    | (DESCRIBE | DESC) (FORMATTED | EXTENDED) qualifiedName            # describeFormatted
    | SHOW CREATE (TABLE | VIEW) qualifiedName                          # showCreate
    | (DESCRIBE | DESC) HISTORY qualifiedName
        (FROM first=operand | BETWEEN first=operand AND last=operand)?  # describeHistory
    | SHOW RANGE PARTITIONS qualifiedName                               # showRanges
    ;

databaseChange
    : SET (owner | location | managedLocation | DBPROPERTIES properties)
    | UNSET DBPROPERTIES ifExists? propertyKeys
    ;

functionStatement
    : CREATE FUNCTION ifNotExists? qualifiedName (typeList RETURNS type)?
        location SYMBOL '=' STRING                                      # createFunction
    | DROP FUNCTION ifExists? qualifiedName typeList?                   # dropFunction
    | REFRESH FUNCTIONS identifier                                      # refreshFunctions
    | SHOW kind=(AGGREGATE | ANALYTIC)? FUNCTIONS
        ((IN | FROM) identifier)? (LIKE? pattern=STRING)?               # showFunctions
    | SHOW CREATE FUNCTION qualifiedName                                # showCreateFunction
    ;

typeList: '(' (type (',' type)*)? ')';
optionValue: ~(';' | UNCLOSED)+;
ifExists: IF EXISTS;
ifNotExists: IF NOT EXISTS;
comment: COMMENT STRING;
location: LOCATION STRING;
managedLocation: MANAGEDLOCATION STRING;
owner: OWNER (USER | ROLE) identifier;
properties: '(' property (',' property)* ')';
property: key=STRING '=' value=STRING;
columnDefinitions: '(' columnDefinition (',' columnDefinition)* ')';
columnDefinition: identifier type columnOption*;
tableElements: '(' tableElement (',' tableElement)* ')';

tableElement
    : columnDefinition
    | primaryKey own=identifierList keyOptions
    | FOREIGN KEY own=identifierList REFERENCES qualifiedName theirs=identifierList keyOptions
    ;

columnOption
    : comment
    | primaryKey keyOptions
    | NOT? NULL
    | DEFAULT expression
    | (ENCODING | COMPRESSION) identifier
    | BLOCK_SIZE NUMBER
    ;

primaryKey: (NON UNIQUE)? PRIMARY KEY;
keyOptions: (NOT ENFORCED)? (DISABLE | ENABLE)? (NOVALIDATE | VALIDATE)? (RELY | NORELY)?;
viewColumns: '(' viewColumn (',' viewColumn)* ')';
viewColumn: identifier comment?;

// In any order, since Hive's differs from Impala's.
tableClause
    : PARTITIONED BY (columnDefinitions | identifierList)               # partitionedBy
    | PARTITIONED BY partitionSpec                                      # partitionedBySpec
    | PARTITION BY (hashLevel (',' hashLevel)* (',' rangeLevel)? | rangeLevel)  # partitionBy
    | primaryKey identifierList keyOptions                              # tableKey
    | SORT BY sortColumns                                               # sortBy
    | CLUSTERED BY identifierList (SORT BY sortColumns | sortedBy)?
        INTO NUMBER BUCKETS                                             # clusteredBy
    | LIKE qualifiedName                                                # likeTable
    | LIKE identifier STRING                                            # likeFile
    | comment                                                           # tableComment
    | ROW FORMAT rowFormat                                              # tableRowFormat
    | WITH SERDEPROPERTIES properties                                   # serdeProperties
    | STORED (AS fileFormat | BY (identifier | handler=STRING))         # storedAs
    | location                                                          # tableLocation
    | TBLPROPERTIES properties                                          # tableProperties
    | caching                                                           # tableCaching
    ;

partitionSpec: SPEC '(' (transform (',' transform)*)? ')';
transform: name=identifier '(' (NUMBER ',')? column=identifier ')' | column=identifier;

hashLevel: HASH identifierList? PARTITIONS NUMBER;
rangeLevel: RANGE identifierList? '(' (keyRange (',' keyRange)*)? ')';

// VALUE here, and SOURCE and TARGET in MERGE, are too common as names to be keywords.
keyRange
    : PARTITION word=IDENTIFIER '=' only=keyBound
    | PARTITION (left=keyBound leftSign=('<' | '<=' | '>' | '>='))? VALUES
        (rightSign=('<' | '<=' | '>' | '>=') right=keyBound)?
    ;
keyBound: '(' expression (',' expression)+ ')' | operand;

sortedBy: SORTED BY '(' bucketOrder (',' bucketOrder)* ')';
bucketOrder: identifier (ASC | DESC)?;

rowFormat
    : SERDE serde=STRING
    | DELIMITED (FIELDS TERMINATED BY fields=STRING)? (ESCAPED BY escape=STRING)?
        (COLLECTION ITEMS TERMINATED BY items=STRING)? (MAP KEYS TERMINATED BY keys=STRING)?
        (LINES TERMINATED BY lines=STRING)? (NULL DEFINED AS nulls=STRING)?
    ;

fileFormat: INPUTFORMAT input=STRING OUTPUTFORMAT output=STRING | identifier;

alteration
    : RECOVER PARTITIONS                                                # recoverPartitions
    | ADD ifNotExists? newPartition (','? newPartition)*                # addPartitions
    | DROP ifExists? partitionConditions (',' partitionConditions)* PURGE?  # dropPartitions
    | RENAME TO qualifiedName                                           # rename
    | partitionConditions? storageChange                                # changeStorage
    | partitionConditions? SET TBLPROPERTIES properties                 # setProperties
    | UNSET TBLPROPERTIES ifExists? propertyKeys                        # unsetProperties
    | ADD (ifNotExists? COLUMNS columnDefinitions | COLUMN ifNotExists? columnDefinition)
        reach?                                                          # addColumns
    | REPLACE COLUMNS columnDefinitions reach?                          # replaceColumns
    | ALTER COLUMN? identifier SET comment                              # commentColumn
    | ALTER COLUMN? identifier (SET columnOption+ | DROP DEFAULT)       # alterColumn
    | SET owner                                                         # setOwner
    | CHANGE COLUMN? identifier columnDefinition reach?                 # changeColumn
    | DROP COLUMN? identifier                                           # dropColumn
    | SORT BY sortColumns                                               # changeSortBy
    | SET PARTITION partitionSpec                                       # setPartitionSpec
    | (ADD ifNotExists? | DROP ifExists?) RANGE keyRange                # changeRange
    | EXECUTE identifier '(' (expression (',' expression)*)? ')'        # execute
    ;

storageChange
    : SET location                                                      # setLocation
    | SET FILEFORMAT fileFormat (SERDE serde=STRING)?                   # setFileFormat
    | SET (ROW FORMAT)? rowFormat (WITH SERDEPROPERTIES properties)?    # setRowFormat
    | SET caching                                                       # setCaching
    | SET SERDEPROPERTIES properties                                    # setSerdeProperties
    | UNSET SERDEPROPERTIES ifExists? propertyKeys                      # unsetSerdeProperties
    ;

reach: CASCADE | RESTRICT;
propertyKeys: '(' keys+=STRING (',' keys+=STRING)* ')';
sortColumns: (LEXICAL | ZORDER)? '(' (identifier (',' identifier)*)? ')';
newPartition: partitionConditions location? caching?;
caching: UNCACHED | CACHED IN STRING (WITH REPLICATION '=' NUMBER)?;
partitionConditions: PARTITION '(' expression (',' expression)* ')';

type
    : ARRAY '<' type '>'                                                # arrayType
    | MAP '<' type ',' type '>'                                         # mapType
    | STRUCT '<' structField (',' structField)* '>'                     # structType
    | name=(IDENTIFIER | DATE | TIMESTAMP) ('(' NUMBER (',' NUMBER)? ')')?  # scalarType
    ;

structField: identifier ':' type comment?;

// Queries

// The changes of rows are here so that a statement need not look past its WITH clause to tell which it is.
query: (WITH namedQuery (',' namedQuery)*)? (queryTerm setOperation* ordering | change);
change: insert | update | delete | merge;

insert
    : (INSERT | UPSERT) bracketHints? (INTO | OVERWRITE) TABLE? qualifiedName
        (columns='(' (identifier (',' identifier)*)? ')')?
        (PARTITION '(' partitionKey (',' partitionKey)* ')')? bracketHints? query?
    ;
partitionKey: identifier ('=' expression)?;

update: UPDATE qualifiedName alias?? SET assignment (',' assignment)* (FROM from)? (WHERE expression)?;
delete: DELETE (qualifiedName FROM from | FROM? qualifiedName alias?) (WHERE expression)?;
assignment: qualifiedName '=' expression;

merge: MERGE bracketHints? INTO qualifiedName alias? USING relation ON expression mergeClause+;
mergeClause: WHEN (MATCHED | NOT MATCHED (BY side=IDENTIFIER)?) (AND expression)? THEN mergeAction;

mergeAction
    : UPDATE SET ('*' | assignment (',' assignment)*)
    | INSERT ('*' | identifierList? VALUES '(' expression (',' expression)* ')')
    | DELETE
    ;

namedQuery: identifier identifierList? AS '(' query ')';
setOperation: operator=(UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? queryTerm;
ordering: (ORDER BY sortItem (',' sortItem)*)? (LIMIT limit=expression)? (OFFSET offset=expression)?;
sortItem: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

queryTerm
    : SELECT (ALL | DISTINCT)? STRAIGHT_JOIN? selectHints=bracketHints? selectItem (',' selectItem)*
        (FROM from)?
        (WHERE whereHints=bracketHints? where=expression)?
        groupBy?
        (HAVING having=expression)?
        (WINDOW namedWindow (',' namedWindow)*)?
        (QUALIFY qualify=expression)?
        ordering                                                        # select
    | VALUES ('(' row (',' row)* ordering ')' | row (',' row)*)         # values
    | '(' query ')'                                                     # nestedQuery
    ;

row: '(' aliased (',' aliased)* ')';
selectItem: (qualifiedName '.')? '*' | aliased;
aliased: expression alias?;
alias: AS? (identifier | STRING);

// The clause's suffixes are Hive's.
groupBy: GROUP BY groupingElement (',' groupingElement)* (WITH (ROLLUP | CUBE) | groupingSets)?;
groupingElement: (ROLLUP | CUBE) '(' groupingKeys (',' groupingKeys)* ')' | groupingSets | groupingKeys;
groupingSets: GROUPING SETS '(' groupingElement (',' groupingElement)* ')';
groupingKeys: '(' (expression (',' expression)*)? ')' | expression;

namedWindow: identifier AS window;
over: nullTreatment? OVER (window | identifier);
nullTreatment: (IGNORE | RESPECT) NULLS;

window
    : '(' identifier?? (PARTITION BY expression (',' expression)*)? (ORDER BY sortItem (',' sortItem)*)? frame? ')'
    ;

frame: (ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound);
frameBound: side=CURRENT ROW | (UNBOUNDED | expression) side=(PRECEDING | FOLLOWING);

from: relation join*;

join
    : ',' relation
    | lateralView
    | joinKind JOIN bracketHints? relation (ON expression | USING identifierList)?
    ;

lateralView
    : LATERAL VIEW OUTER? function=identifier '(' expression ')' name=identifier?
        (AS columns+=identifier (',' columns+=identifier)*)?
    ;

joinKind: (INNER | CROSS | FULL OUTER? | (LEFT | RIGHT) (OUTER | SEMI | ANTI)?)?;

relation
    : qualifiedName asOf? alias? tableSample? bracketHints?             # table
    | '(' query ')' (alias identifierList?)?                            # derivedTable
    | UNNEST '(' expression (',' expression)* ')'
        (AS? identifierList | alias)?                                   # unnest
    | tableFunction alias? tableSample? bracketHints?                   # files
    | '(' from ')'                                                      # nestedJoin
    | relation PIVOT '(' aggregates+=aliased (',' aggregates+=aliased)*
        FOR identifier IN row ')' alias?                                # pivot
    | relation UNPIVOT '(' value=identifier FOR header=identifier
        IN '(' unpivotItem (',' unpivotItem)* ')' ')' alias?            # unpivot
    ;

asOf: FOR (SYSTEM_TIME | SYSTEM_VERSION) AS OF expression;

tableFunction: identifier '(' path=STRING (',' namedArgument)* ')';
namedArgument: identifier ('=>' | '=') value=(STRING | NUMBER | TRUE | FALSE);

unpivotItem: identifier (AS expression)?;

tableSample: TABLESAMPLE SYSTEM '(' percent=NUMBER ')' (REPEATABLE '(' seed=NUMBER ')')?;

bracketHints: '[' hint (',' hint)* ']';
hint: (identifier | STRAIGHT_JOIN) ('(' NUMBER ')')?;

// Expressions, from the loosest binding to the tightest

expression: conjunction (operators+=(OR | '||') conjunction)*;
conjunction: operand ((AND | '&&') operand)*;

operand
    : primary                                                           # primaryOperand
    | operand '[' expression ']' fieldPath?                             # subscript
    | operator=('+' | '-' | '~') operand                                # unary
    | operand '!'                                                       # factorial
    | operand operator=('&' | '|' | '^') operand                        # binary
    | operand operator=('*' | '/' | '%' | DIV) operand                  # binary
    | operand operator=('+' | '-') operand                              # binary
    | operand comparator operand                                        # comparison
    | operand NOT? operator=(LIKE | ILIKE | RLIKE | REGEXP | IREGEXP) operand  # like
    | operand IS NOT? test=(NULL | UNKNOWN | TRUE | FALSE)              # is
    | operand NOT? IN '(' (query | expression (',' expression)*) ')'    # in
    | operand NOT? BETWEEN operand AND operand                          # between
    | (NOT | '!') operand                                               # not
    ;

comparator: '=' | NOT_EQUAL | '<' | '<=' | '>' | '>=' | '<=>' | IS NOT? DISTINCT FROM;

primary
    : value=(NULL | TRUE | FALSE | NUMBER | STRING)                     # literal
    | kind=(DATE | TIMESTAMP) STRING                                    # typedLiteral
    | INTERVAL operand unit=IDENTIFIER ('(' NUMBER ')')?                # interval
    | CASE subject=expression? when+ (ELSE otherwise=expression)? END   # case
    | CAST '(' expression AS type (FORMAT format=STRING)? ')'           # cast
    | EXISTS '(' query ')'                                              # exists
    | (qualifiedName | LEFT | RIGHT) '(' arguments nullTreatment? ')' over? fieldPath?  # call
    | qualifiedName                                                     # column
    | '(' query ')'                                                     # subquery
    | '(' expression ')' fieldPath?                                     # parenthesized
    ;

fieldPath: ('.' identifier)+;
when: WHEN condition=expression THEN result=expression;

// FROM and FOR serve EXTRACT, SUBSTRING and TRIM.
arguments
    : side=(LEADING | TRAILING | BOTH) expression? FROM expression
    | (ALL? '*' | (ALL | DISTINCT)? expression (FROM expression (FOR expression)? | (',' expression)*))?
    ;

qualifiedName: identifier ('.' identifier)*;
identifierList: '(' identifier (',' identifier)* ')';
identifier: IDENTIFIER | QUOTED_IDENTIFIER | nonReserved;

nonReserved
    : ADD | AGGREGATE | ALTER | ANALYTIC | ANALYZE | ANTI | ARRAY | ASC | AUTHORIZATION | BLOCK_SIZE | BOTH
    | BUCKETS | BY | CACHED | CASCADE | CHANGE | CLUSTERED | COLLECTION | COLUMN | COLUMNS | COMMENT | COMPRESSION
    | COMPUTE | CREATE | CUBE | CURRENT | DATA | DATABASE | DATABASES | DATE | DBPROPERTIES | DEFAULT | DEFINED
    | DELETE | DELIMITED | DESC | DESCRIBE | DISABLE | DROP | ENABLE | ENCODING | ENFORCED | ESCAPED | EXECUTE
    | EXPLAIN | EXTENDED | EXTERNAL | FIELDS | FILEFORMAT | FILES | FIRST | FOLLOWING | FOR | FOREIGN | FORMAT
    | FORMATTED | FUNCTION | FUNCTIONS | GRANT | GROUPING | GROUPS | HASH | HISTORY | IF | IGNORE | INCREMENTAL
    | INPATH | INPUTFORMAT | INTO | INVALIDATE | ITEMS | KEY | KEYS | KILL | LAST | LATERAL | LEADING | LEXICAL
    | LINES | LOAD | LOCATION | MANAGEDLOCATION | MAP | MATCHED | MERGE | METADATA | MSCK | NON | NORELY
    | NOVALIDATE | NULLS | OF | OUTER | OUTPUTFORMAT | OVER | OVERWRITE | OWNER | PARTITION | PARTITIONED
    | PARTITIONS | PIVOT | PRECEDING | PRIMARY | PURGE | QUALIFY | QUERY | RANGE | RECOVER | REFERENCES | REFRESH
    | RELY | RENAME | REPAIR | REPEATABLE | REPLACE | REPLICATION | RESPECT | RESTRICT | RETURNS | REVOKE | ROLE
    | ROLES | ROLLUP | ROW | ROWS | SCHEMA | SCHEMAS | SEMI | SERDE | SERDEPROPERTIES | SET | SETS | SHOW | SHUTDOWN
    | SORT | SORTED | SPEC | STATS | STORED | STRUCT | SYMBOL | SYSTEM | SYSTEM_TIME | SYSTEM_VERSION | TABLE
    | TABLES | TABLESAMPLE | TBLPROPERTIES | TERMINATED | TIMESTAMP | TO | TRAILING | TRUNCATE | UNBOUNDED
    | UNCACHED | UNIQUE | UNKNOWN | UNNEST | UNPIVOT | UNSET | UPDATE | UPSERT | USE | USER | VALIDATE | VIEW
    | VIEWS | WINDOW | ZORDER
    ;
