// One line of progress on standard error, if that is a terminal and a second has passed.
#pragma once

#include <string>

namespace gen {

// Names the work in hand for as long as it lives, and erases the line afterwards.
class Activity {
public:
    explicit Activity(const std::string &description);
    ~Activity();
    Activity(const Activity &) = delete;
    Activity &operator=(const Activity &) = delete;

private:
    std::string outer_;
};

// Cheap enough to call from inner loops.
void show_progress();

// Call it before printing while an Activity lives.
void erase_progress();

} // namespace gen
