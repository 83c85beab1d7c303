package io.nyala.server.statement;

import io.nyala.sql.tree.AccessStatement;
import io.nyala.sql.tree.FunctionStatement;
import io.nyala.sql.tree.Insert;
import io.nyala.sql.tree.Modification;
import io.nyala.sql.tree.Query;
import io.nyala.sql.tree.SchemaStatement;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.StatisticsStatement;
import io.nyala.sql.tree.ViewStatement;

/** Names the kinds of statements, as Impala's audit log does where it has the kind. */
final class StatementTypes {
    /** A client's call for tables, columns and the like. */
    static final String METADATA = "METADATA";

    /** A client's call for the columns of a statement that it has yet to run. */
    static final String PREPARE = "PREPARE";

    private StatementTypes() {}

    static String of(Statement statement) {
        return switch (statement) {
            case Query _ -> "QUERY";
            case Insert _, Modification _ -> "DML";
            case Statement.Explain _ -> "EXPLAIN";
            case Statement.ExplainAnalyze _ -> "EXPLAIN_ANALYZE";
            case Statement.Use _ -> "USE";
            case Statement.SetOption _, Statement.UnsetOption _, Statement.ShowOptions _ -> "SET";
            case Statement.ShowDatabases _ -> "SHOW_DBS";
            case Statement.ShowTables _ -> "SHOW_TABLES";
            case Statement.Describe _, Statement.DescribeFiles _, SchemaStatement.DescribeFormatted _ ->
                "DESCRIBE_TABLE";
            case Statement.CreateDatabase _ -> "CREATE_DATABASE";
            case Statement.DropDatabase _ -> "DROP_DATABASE";
            case Statement.CreateTable _ -> "CREATE_TABLE";
            case Statement.CreateTableLike _, Statement.CreateTableLikeFile _ -> "CREATE_TABLE_LIKE";
            case Statement.CreateTableAs _ -> "CREATE_TABLE_AS_SELECT";
            case Statement.Alter _, StatisticsStatement.SetColumnStats _ -> "ALTER_TABLE";
            case Statement.DropTable _ -> "DROP_TABLE";
            case Statement.LoadData _ -> "LOAD";
            case Statement.Truncate _ -> "TRUNCATE_TABLE";
            case Statement.Refresh _,
                    Statement.InvalidateMetadata _,
                    FunctionStatement.Refresh _,
                    AccessStatement.Refresh _ -> "RESET_METADATA";
            case Statement.KillQuery _ -> "KILL";
            case Statement.ShutDown _ -> "ADMIN_FN";
            case SchemaStatement.AlterDatabase _ -> "ALTER_DATABASE";
            case SchemaStatement.DescribeDatabase _ -> "DESCRIBE_DB";
            case SchemaStatement.ShowCreate _ -> "SHOW_CREATE_TABLE";
            case SchemaStatement.DescribeHistory _ -> "DESCRIBE_HISTORY";
            case ViewStatement.Create _ -> "CREATE_VIEW";
            case ViewStatement.Redefine _ -> "ALTER_VIEW";
            case ViewStatement.Drop _ -> "DROP_VIEW";
            case ViewStatement.Show _ -> "SHOW_VIEWS";
            case FunctionStatement.Create _ -> "CREATE_FUNCTION";
            case FunctionStatement.Drop _ -> "DROP_FUNCTION";
            case FunctionStatement.Show _ -> "SHOW_FUNCTIONS";
            case FunctionStatement.ShowCreate _ -> "SHOW_CREATE_FUNCTION";
            case StatisticsStatement.ComputeStats _, StatisticsStatement.ComputeIncrementalStats _ -> "COMPUTE_STATS";
            case StatisticsStatement.DropStats _ -> "DROP_STATS";
            case StatisticsStatement.ShowFiles _ -> "SHOW_FILES";
            case StatisticsStatement _, SchemaStatement.ShowRangePartitions _ -> "SHOW_STATS";
            case AccessStatement.CreateRole _ -> "CREATE_ROLE";
            case AccessStatement.DropRole _ -> "DROP_ROLE";
            case AccessStatement.ChangeMember change -> change.revoke() ? "REVOKE_ROLE" : "GRANT_ROLE";
            case AccessStatement.ChangePrivilege change -> change.revoke() ? "REVOKE_PRIVILEGE" : "GRANT_PRIVILEGE";
            case AccessStatement.ShowGrant _ -> "SHOW_GRANT_PRINCIPAL";
            case AccessStatement _ -> "SHOW_ROLES";
        };
    }
}
