// c_tests CONTENT

#include "stage.h"

int main(int argc, char** argv) {
    windup_content content = NULL;
    OK(windup_content_load(argc == 2 ? argv[1] : "", &content));
    test_mistakes(content);
    test_world(content);
    test_space(content);
    test_network(content);
    OK(windup_content_destroy(content));
    return 0;
}
