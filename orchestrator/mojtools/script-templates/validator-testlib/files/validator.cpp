// The input is one line with one number, from 2 to 1000.
#include "testlib.h"

int main(int argc, char **argv)
{
	registerValidation(argc, argv);
	inf.readInt(2, 1000, "n");
	inf.readEoln();
	inf.readEof();
}
